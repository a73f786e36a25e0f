#include "ui/session/pages.h"
#include "ui/session/gallery.h"

namespace sodalab {
namespace {

MainPage homeOf(const Scenario& scenario) {
    return traitsOf(scenario).hasSamples ? MainPage::Train : MainPage::Watch;
}

}  // namespace

Pages::Pages(Document& document) : document_(document) {
    connect(&document, &Document::leaving, this, [this](const Snapshot& left, const Snapshot& next) {
        if (homeOf(left.scenario) != homeOf(next.scenario)) other_ = left;
    });
    connect(&document, &Document::workDiscarded, this, [this] { other_.reset(); });
}

MainPage Pages::shown() const {
    return document_.scenario().layout.explores ? MainPage::Explore : homeOf(document_.scenario());
}

void Pages::turnTo(MainPage page) {
    if (page != MainPage::Explore && page != homeOf(document_.scenario())) {
        if (other_ && homeOf(other_->scenario) == page) {
            document_.history().record(*other_, Change::Opened);
        } else {
            document_.open({galleryScenario(page == MainPage::Train ? openingTraining : openingGame), {}});
        }
    }
    document_.edit([page](Scenario& scenario) { scenario.layout.explores = page == MainPage::Explore; });
}

}  // namespace sodalab

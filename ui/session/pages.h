#pragma once

#include "ui/session/document.h"
#include "ui/session/history.h"

namespace sodalab {

/// The window's pages. Train is to a network what Watch is to a game.
enum class MainPage : std::uint8_t { Watch, Explore, Train };

/// Turns the document from page to page. Watch and Train each come back as they were left.
class Pages : public QObject {
public:
    explicit Pages(Document& document);

    MainPage shown() const;
    /// Nothing is asked, since the page that is left keeps its edits. Throws InputError.
    void turnTo(MainPage page);

private:
    Document& document_;
    std::optional<Snapshot> other_;  // of Watch while Train is shown, and the other way round
};

}  // namespace sodalab

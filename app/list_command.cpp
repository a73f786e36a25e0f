#include <iostream>

#include "app/commands.h"
#include "app/terminal.h"
#include "core/support/text.h"
#include "ui/figures/views.h"
#include "ui/session/gallery.h"

namespace sodalab {

void listCommand() {
    std::vector<std::vector<std::string>> rows;
    const auto print = [&](const std::string& heading) {
        std::cout << heading << '\n';
        printTable(rows, 3);
        rows.clear();
    };
    for (const Shelf& shelf : galleryShelves()) {
        for (const std::string& name : shelf.names) rows.push_back({"", name, galleryScenario(name).title});
        print("Gallery: " + lowerCase(shelf.heading));
        std::cout << '\n';
    }
    for (const AlgorithmRef& algorithm : algorithms())
        rows.push_back({"", algorithm->spec.name, algorithm->spec.summary});
    print("Algorithms");
    for (const View& view : allViews()) rows.push_back({"", view.name, view.summary});
    print("\nViews");
}

}  // namespace sodalab

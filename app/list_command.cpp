#include <iostream>

#include "app/commands.h"
#include "app/terminal.h"
#include "core/scenario/view_list.h"
#include "ui/session/gallery.h"

namespace sodalab {

void listCommand() {
    std::vector<std::vector<std::string>> rows;
    const auto print = [&](const char* heading) {
        std::cout << heading << '\n';
        printTable(rows, 3);
        rows.clear();
    };
    for (const std::string& name : galleryNames()) rows.push_back({"", name, galleryScenario(name).title});
    print("Gallery");
    for (const Algorithm& algorithm : algorithms())
        rows.push_back({"", std::string(algorithm.key), std::string(algorithm.summary)});
    print("\nAlgorithms");
    for (const ViewInfo& view : viewList()) rows.push_back({"", view.name, view.summary});
    print("\nViews");
}

}  // namespace sodalab

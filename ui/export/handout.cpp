#include "ui/export/handout.h"

#include "core/document/lesson.h"
#include "core/support/files.h"
#include "ui/export/handout_step.h"
#include "ui/figures/passages.h"
#include "ui/figures/views.h"
#include "ui/session/opening.h"

namespace sodalab {

void writeHandout(const Scenario& lesson, const std::filesystem::path& file, const OnGuiThread& onGuiThread,
                  const Job& job) {
    const std::string kind = extensionOf(file);
    if (kind != ".pdf" && kind != ".html")
        throw InputError(file.string(), "a handout is a .pdf or an .html file; end its name with one of those");
    for (const auto& faults : {faultsInFormulas(lesson), checkLesson(lesson, checkViews)}) {
        if (!faults.empty()) throw InputError(faults.front());
    }
    writeFile(file, (kind == ".pdf" ? handoutPdf : handoutHtml)(lesson, onGuiThread, job));
}

}  // namespace sodalab

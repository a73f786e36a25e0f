#include "app/application.h"

#include <QMessageLogContext>
#include <array>
#include <cstdlib>
#include <iostream>

namespace sodalab {
namespace {

void report(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    if (message.contains("XDG_RUNTIME_DIR")) return;  // nothing here uses that folder
    std::cerr << "sodalab: " << message.toStdString() << '\n';
    if (type != QtFatalMsg || !message.contains("platform plugin")) return;
    std::cerr << "sodalab: the window needs a display; the commands, such as run and plot, work without one\n";
    std::_Exit(1);  // Qt would abort
}

/// The desktop's theme, style and input method are plugins that need its display.
void leaveDesktop() {
    for (const char* name : {"QT_QPA_PLATFORMTHEME", "QT_STYLE_OVERRIDE", "QT_IM_MODULE", "QT_IM_MODULES"})
        qunsetenv(name);
#ifndef Q_OS_WIN  // there the usual plugin needs no display, and the offscreen one finds no fonts
    qputenv("QT_QPA_PLATFORM", "offscreen");
#endif
}

}  // namespace

std::unique_ptr<QApplication> makeApplication(Display display) {
    static std::string program = "sodalab";  // Qt keeps pointers to these three
    static std::array<char*, 2> arguments = {program.data(), nullptr};
    static int count = 1;
    if (display == Display::None) leaveDesktop();
    qInstallMessageHandler(report);
    auto application = std::make_unique<QApplication>(count, arguments.data());
    QApplication::setOrganizationName("sodalab");
    QApplication::setApplicationName("sodalab");
    QApplication::setApplicationVersion(SODALAB_VERSION);
    return application;
}

}  // namespace sodalab

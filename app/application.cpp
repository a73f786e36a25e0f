#include "app/application.h"

#include <QApplication>
#include <QMessageLogContext>
#include <cstdlib>
#include <iostream>

namespace sodalab {
namespace {

void report(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    if (message.contains("XDG_RUNTIME_DIR")) return;  // nothing here uses that folder
    std::cerr << "sodalab: " << message.toStdString() << '\n';
    if (type != QtFatalMsg || !message.contains("platform plugin")) return;
    std::cerr << "sodalab: the window needs a display; run, plot, animate, sweep, check and eval work without one\n";
    std::_Exit(1);  // Qt would abort
}

}  // namespace

Application::Application() {
    qInstallMessageHandler(report);
    application_ = std::make_unique<QApplication>(count_, arguments_.data());
    QApplication::setOrganizationName("sodalab");
    QApplication::setApplicationName("sodalab");
}

Application::~Application() = default;

}  // namespace sodalab

#pragma once

#include <QTextBrowser>
#include <QUrl>
#include <string>

namespace sodalab {

/// Markdown that blends in with the panel behind it. It follows no link and loads nothing.
class ProseView : public QTextBrowser {
public:
    explicit ProseView(int pixels);

    void display(const std::string& markdown);
    void setPixels(int pixels);
    /// What the whole text needs at this width.
    int heightAt(int width) const;
    /// From now on it is as tall as its text.
    void growWithText();

    QVariant loadResource(int /*type*/, const QUrl& /*name*/) override { return {}; }

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void typeset();

    std::string markdown_;
    int pixels_;
    bool grows_ = false;
};

}  // namespace sodalab

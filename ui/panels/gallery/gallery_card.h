#pragma once

#include <QAbstractButton>
#include <QImage>
#include "core/scenario/scenario.h"
#include "ui/render/theme.h"

namespace sodalab {

/// One entry of the gallery: its picture and its title.
class GalleryCard : public QAbstractButton {
    Q_OBJECT

public:
    GalleryCard(const std::string& name, const Scenario& scenario);

    void setPreview(Figure figure);
    bool hasPreview() const { return figure_.has_value(); }

signals:
    /// The mouse or the focus has come to it.
    void visited();

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    std::optional<Figure> figure_;
    QImage picture_;
    const Theme* pictureTheme_ = nullptr;
    QString badge_;
};

}  // namespace sodalab

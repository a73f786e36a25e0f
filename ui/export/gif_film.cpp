#include <fmt/core.h>
#include <gif_lib.h>
#include <QRgb>
#include <array>
#include <stdexcept>
#include <vector>
#include "core/support/files.h"
#include "ui/export/film.h"
#include "ui/export/palette.h"

namespace sodalab {
namespace {

constexpr int unchanged = 255;  // the transparent colour, through which the frame before shows

QRect changedPart(const QImage& frame, const QImage& before) {
    if (before.isNull()) return frame.rect();
    QRect part;
    for (int row = 0; row < frame.height(); ++row) {
        const auto* now = reinterpret_cast<const QRgb*>(frame.constScanLine(row));
        const auto* then = reinterpret_cast<const QRgb*>(before.constScanLine(row));
        int left = 0;
        int right = frame.width() - 1;
        while (left <= right && now[left] == then[left]) ++left;
        while (left <= right && now[right] == then[right]) --right;
        if (left <= right) part |= QRect(left, row, right - left + 1, 1);
    }
    return part.isEmpty() ? QRect(0, 0, 1, 1) : part;
}

struct Indexed {
    std::vector<GifPixelType> pixels;
    std::array<GifColorType, 256> colours{};
};

Indexed indexed(const QImage& image) {
    const QImage few = withPalette(image, unchanged);
    Indexed frame;
    for (int row = 0; row < few.height(); ++row)
        frame.pixels.insert(frame.pixels.end(), few.constScanLine(row), few.constScanLine(row) + few.width());
    for (std::size_t i = 0; const QRgb colour : few.colorTable())
        frame.colours.at(i++) = {static_cast<GifByteType>(qRed(colour)), static_cast<GifByteType>(qGreen(colour)),
                                 static_cast<GifByteType>(qBlue(colour))};
    return frame;
}

class GifFilm final : public Film {
public:
    GifFilm(const std::filesystem::path& file, QSize size, double framesPerSecond)
        : file_(file), framesPerSecond_(framesPerSecond) {
        gif_.reset(EGifOpen(&file_.stream(), write, nullptr));
        if (!gif_) throw std::bad_alloc();
        EGifSetGifVersion(gif_.get(), true);
        check(EGifPutScreenDesc(gif_.get(), size.width(), size.height(), 8, 0, nullptr));
        constexpr std::array<GifByteType, 3> forEver = {1, 0, 0};
        check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
        check(EGifPutExtensionBlock(gif_.get(), 11, "NETSCAPE2.0"));
        check(EGifPutExtensionBlock(gif_.get(), forEver.size(), forEver.data()));
        check(EGifPutExtensionTrailer(gif_.get()));
    }

    void add(const QImage& frame) override {
        const QRect part = changedPart(frame, before_);
        Indexed image = indexed(frame.copy(part));
        auto pixel = image.pixels.begin();
        for (int row = part.top(); row <= part.bottom() && !before_.isNull(); ++row) {
            const auto* now = reinterpret_cast<const QRgb*>(frame.constScanLine(row));
            const auto* then = reinterpret_cast<const QRgb*>(before_.constScanLine(row));
            for (int column = part.left(); column <= part.right(); ++column, ++pixel) {
                if (now[column] == then[column]) *pixel = unchanged;
            }
        }
        before_ = frame;

        // A delay is a whole number of hundredths of a second, so the rounding is spread over the frames.
        const auto hundredthsAt = [this](int count) { return qRound(100 * count / framesPerSecond_); };
        const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredthsAt(frames_ + 1) - hundredthsAt(frames_),
                                           unchanged};
        ++frames_;
        std::array<GifByteType, 4> extension{};
        EGifGCBToExtension(&control, extension.data());
        check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
        const ColorMapObject colours{256, 8, false, image.colours.data()};
        check(EGifPutImageDesc(gif_.get(), part.left(), part.top(), part.width(), part.height(), false, &colours));
        check(EGifPutLine(gif_.get(), image.pixels.data(), static_cast<int>(image.pixels.size())));
    }

    void finish() override {
        gif_.reset();
        file_.commit();
    }

private:
    /// A failed write shows in the stream, and the commit reports it with its cause.
    static int write(GifFileType* gif, const GifByteType* bytes, int count) {
        static_cast<std::ostream*>(gif->UserData)->write(reinterpret_cast<const char*>(bytes), count);
        return count;
    }

    void check(int result) const {
        if (result == GIF_ERROR)
            throw std::runtime_error(fmt::format("the GIF could not be encoded (error {})", gif_->Error));
    }

    AtomicFile file_;
    std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_{nullptr,
                                                              [](GifFileType* gif) { EGifCloseFile(gif, nullptr); }};
    double framesPerSecond_;
    int frames_ = 0;
    QImage before_;
};

}  // namespace

std::unique_ptr<Film> makeGifFilm(const std::filesystem::path& file, QSize size, double framesPerSecond) {
    return std::make_unique<GifFilm>(file, size, framesPerSecond);
}

}  // namespace sodalab

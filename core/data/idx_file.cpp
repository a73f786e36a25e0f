#include "core/data/idx_file.h"

#include <fmt/core.h>
#include <zlib.h>
#include <algorithm>
#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

constexpr const char* fetchAgain = "fetch or copy the file again";

/// The file's contents, unpacked on the way if they are gzipped.
class Contents {
public:
    Contents(std::string_view bytes, const std::string& name)
        : rest_(bytes), name_(name), packed_(bytes.starts_with("\x1F\x8B")) {
        constexpr int gzipWindow = 16 + MAX_WBITS;
        if (packed_ && inflateInit2(&stream_, gzipWindow) != Z_OK) throw std::bad_alloc();
    }
    Contents(const Contents&) = delete;
    Contents& operator=(const Contents&) = delete;
    ~Contents() {
        if (packed_) inflateEnd(&stream_);
    }

    bool isPacked() const { return packed_; }

    /// The next `count` bytes, or as many as are left.
    std::vector<std::uint8_t> take(std::size_t count) {
        constexpr std::size_t piece = 1 << 20;
        std::vector<std::uint8_t> taken;
        taken.reserve(std::min(count, 4 * rest_.size()));
        for (std::size_t filled = 0; filled == taken.size() && filled < count;) {
            const std::size_t room = std::min(piece, count - filled);
            taken.resize(filled + room);
            const std::size_t got = packed_ ? unpack(&taken[filled], room) : copy(&taken[filled], room);
            filled += room;
            taken.resize(filled - room + got);
        }
        return taken;
    }

private:
    std::size_t copy(std::uint8_t* out, std::size_t room) {
        const std::size_t count = rest_.copy(reinterpret_cast<char*>(out), room);
        rest_.remove_prefix(count);
        return count;
    }

    std::size_t unpack(std::uint8_t* out, std::size_t room) {
        stream_.next_out = out;
        stream_.avail_out = static_cast<uInt>(room);
        while (stream_.avail_out > 0 && !ended_) {
            stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(rest_.data()));
            stream_.avail_in = static_cast<uInt>(rest_.size());
            const int result = inflate(&stream_, Z_NO_FLUSH);
            rest_.remove_prefix(rest_.size() - stream_.avail_in);
            if (result == Z_STREAM_END) {
                ended_ = !rest_.starts_with("\x1F\x8B");  // a gzip file may have several members
                inflateReset(&stream_);
            } else if (result != Z_OK) {
                throw InputError(
                    name_, fmt::format("the gzip file is {}; {}", rest_.empty() ? "truncated" : "damaged", fetchAgain));
            }
        }
        return room - stream_.avail_out;
    }

    std::string_view rest_;
    const std::string& name_;
    bool packed_;
    bool ended_ = false;
    z_stream stream_{};
};

std::vector<std::size_t> readSides(Contents& contents, const std::string& name) {
    constexpr std::uint8_t unsignedBytes = 0x08;
    constexpr std::uint8_t lastType = 0x0E;
    const auto take = [&](std::size_t count) {
        std::vector<std::uint8_t> bytes = contents.take(count);
        if (bytes.size() < count)
            throw InputError(name, fmt::format("the file is truncated within its header; {}", fetchAgain));
        return bytes;
    };
    const std::vector<std::uint8_t> magic = take(4);
    if (magic[0] != 0 || magic[1] != 0 || magic[2] < unsignedBytes || magic[2] > lastType || magic[3] == 0)
        throw InputError(name, fmt::format("this is no IDX file, as its first four bytes show; {}", fetchAgain));
    if (magic[2] != unsignedBytes)
        throw InputError(name, "its values are not unsigned bytes; save them as bytes from 0 to 255, or as a CSV");
    std::vector<std::size_t> sides(magic[3]);
    for (std::size_t& side : sides) {
        for (const std::uint8_t byte : take(4)) side = side << 8U | byte;
    }
    return sides;
}

}  // namespace

IdxArray parseIdx(std::string_view bytes, const std::string& name) {
    Contents contents(bytes, name);
    IdxArray array{readSides(contents, name), {}};
    if (std::ranges::count(array.sides, 0) > 0)
        throw InputError(name, fmt::format("the header gives a size of 0, so there are no samples; {}", fetchAgain));
    double claimed = 1;
    std::string shape;
    for (const std::size_t side : array.sides) {
        claimed *= static_cast<double>(side);
        shape += (shape.empty() ? "" : " × ") + withThousands(std::to_string(side));
    }
    const std::string claim = fmt::format("the header claims {} values", abridged(shape, 60));
    if (claimed > limits::dataBytes && contents.isPacked())
        throw InputError(
            name, claim + ", which is past the limit of 200 MB for a data file; use fewer samples, or " + fetchAgain);
    array.values = contents.take(static_cast<std::size_t>(std::min<double>(claimed, limits::dataBytes)));
    if (static_cast<double>(array.values.size()) < claimed) {
        throw InputError(
            name, fmt::format("{}, but the file holds only {}: it is truncated, or its header is wrong; {}", claim,
                              withThousands(std::to_string(array.values.size())), fetchAgain));
    }
    if (!contents.take(1).empty())
        throw InputError(name, fmt::format("{}, but the file holds more; {}", claim, fetchAgain));
    return array;
}

}  // namespace sodalab

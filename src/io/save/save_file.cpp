#include "save_file.hpp"

#include <xxhash.h>

#include "byte_parts.hpp"
#include "codecs.hpp"
#include "compression.hpp"
#include "pictures.hpp"
#include "scene/scene.hpp"

namespace scree {
namespace {

// As in PNG, the high byte and the line ends expose a transfer that treated the file as text.
constexpr std::string_view magic = "\x89SCREE\r\n";
constexpr std::size_t checksum_bytes = 8;

std::uint64_t checksum(std::string_view bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

}  // namespace

SaveParts split_save(std::string_view bytes) {
    std::string_view rest = bytes;
    if (take_bytes(rest, magic.size()) != magic)
        throw Error("the save is damaged: its line ends were changed");
    const std::uint64_t format = take_number(rest);
    take_number(rest);  // Skip the engine version, which the document repeats.

    // Every format ends with this checksum, which tells a newer file from a damaged one.
    std::string_view body = take_bytes(rest, std::max(rest.size(), checksum_bytes) - checksum_bytes);
    if (take_number(rest, checksum_bytes) != checksum(bytes.substr(0, bytes.size() - checksum_bytes))) {
        throw Error("the save is damaged or cut off: its checksum does not match");
    }
    check_format(format);

    const std::string_view document = take_part(body);
    return {document, take_parts(body)};
}

bool looks_like_save(std::string_view bytes) {
    constexpr std::size_t before_line_end = 6;
    // A save that was cut off within its magic number counts too.
    return !bytes.empty() && magic.starts_with(bytes.substr(0, before_line_end));
}

Sandbox read_save(std::string_view bytes, const LoadOptions& options, Warnings& warnings) {
    const SaveParts parts = split_save(bytes);
    return read_scene(parts.document, options, warnings, &parts.attachments);
}

Preview preview_of_save(std::string_view bytes) {
    const SaveParts parts = split_save(bytes);
    if (parts.attachments.empty()) throw Error("the save has no thumbnail");
    return {read_about(parts.document),
            decode_png(parts.attachments.front(), std::int64_t{thumbnail_side} * thumbnail_side)};
}

std::string join_save(const SaveParts& parts) {
    std::string bytes(magic);
    append_number(bytes, format_version);
    append_number(bytes, engine_version);
    append_part(bytes, parts.document);
    for (const std::string_view attachment : parts.attachments) append_part(bytes, attachment);
    append_number(bytes, checksum(bytes), checksum_bytes);
    return bytes;
}

Job write_save_into(std::string& bytes, const Sandbox& sandbox) {
    constexpr double pictured = 0.15;  // These are rough shares of the whole time.
    constexpr double described = 0.3;
    std::vector<std::string> attachments{encode_png(thumbnail(sandbox.world(), thumbnail_side))};
    co_yield pictured;
    RawAttachments raw(attachments.size());
    const std::string document = write_scene(sandbox, sandbox.pending(), &raw);
    while (attachments.size() < raw.size()) {
        co_yield described +
            (1 - described) * static_cast<double>(attachments.size()) / static_cast<double>(raw.size());
        attachments.push_back(compress(std::exchange(raw[attachments.size()], {})));
    }
    bytes = join_save({document, {attachments.begin(), attachments.end()}});
}

std::string write_save(const Sandbox& sandbox) {
    std::string bytes;
    write_save_into(bytes, sandbox).finish();
    return bytes;
}

}  // namespace scree

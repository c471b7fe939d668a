#include "compression.hpp"

#include <fmt/core.h>
#include <zstd.h>

#include <memory>

#include "scree/error.hpp"

namespace scree {

std::string compress(std::span<const std::uint8_t> bytes, Effort effort, std::string_view primer) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, static_cast<int>(effort));
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);  // a text scene has no other checksum
    ZSTD_CCtx_refPrefix(context.get(), primer.data(), primer.size());
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size =
        ZSTD_compress2(context.get(), packed.data(), packed.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) throw Error(fmt::format("cannot compress: {}", ZSTD_getErrorName(size)));
    return packed.substr(0, size);
}

std::vector<std::uint8_t> decompress(std::string_view packed, std::size_t size, std::string_view primer) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_DCtx_refPrefix(context.get(), primer.data(), primer.size());
    std::vector<std::uint8_t> bytes(size);
    if (ZSTD_decompressDCtx(context.get(), bytes.data(), size, packed.data(), packed.size()) != size) {
        throw Error("the cells are damaged, or do not match the stated size");
    }
    return bytes;
}

}  // namespace scree

// Opening a picture, as a world or as a stamp.
#include "disk.hpp"
#include "game.hpp"
#include "import/import.hpp"

namespace scree {

bool Game::offer_picture(const std::filesystem::path& file, bool may_lose_edits) {
    std::optional<Picture> picture =
        naming(file.string(), [&] { return read_plain_picture(read_file(file)); });
    if (!picture) return false;
    if (timer_) leave_timer();  // a stamp needs a world to go into
    PictureForm form(printable(file.stem().string()), std::move(*picture), options_.materials,
                     sandbox().size());
    form.may_lose_edits = may_lose_edits;
    std::error_code ignored;
    folder_ = std::filesystem::absolute(file, ignored).parent_path();
    interrupted_ = nullptr;
    show(std::move(form));
    return true;
}

bool Game::took_as_picture(const std::filesystem::path& file) {
    bool is_other_file = false;
    attempt("Cannot open that file", [&] { is_other_file = !offer_picture(file, /*may_lose_edits=*/false); });
    return !is_other_file;
}

void Game::use_picture() {
    const PictureForm form = std::move(std::get<PictureForm>(dialog_));
    if (form.use() == PictureForm::Use::AsStamp) {
        cancel();
        return attempt("Cannot make that stamp", [&] {
            const Sandbox stamp = form.make();
            hold({stamp.copy({0, 0}, Rect::of(stamp.size()).last()), stamp.world().shared_materials()});
            notice = "Click to put the picture down.";
        });
    }
    const auto open_it = [this, form] {
        attempt("Cannot open that picture", [&] {
            // Without its file, since reverting to that would lose the choices.
            adopt({form.make(), {}});
            paused = true;
            notice = "The picture is paused, so that it keeps its shape. Space lets it go.";
        });
    };
    if (form.may_lose_edits && history_.version() == given_up_) return open_it();
    unless_edits_would_be_lost(open_it);
}

}  // namespace scree

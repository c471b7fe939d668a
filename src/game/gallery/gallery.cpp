#include "gallery.hpp"

#include <fmt/core.h>

#include <random>

#include "game.hpp"
#include "pictures.hpp"
#include "save/codecs.hpp"
#include "share/gallery_key.hpp"
#include "url.hpp"

namespace scree {
namespace {

std::string gallery_address(std::string_view typed) {
    std::string address = web_address(typed.substr(0, typed.find('?')));
    while (address.ends_with('/')) address.pop_back();
    return address;
}

std::string path_of_scene(const std::string& id) {
    return '/' + percent_encoded(id);
}

std::string new_gallery_key() {
    std::random_device chance;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}{:08x}", chance(), chance(), chance(), chance(), chance());
}

}  // namespace

std::string Gallery::address() const {
    const std::optional<Browser>& browser = game_.options.browser;
    return browser && !browser->gallery.empty() ? browser->gallery : game_.preferences.gallery;
}

std::string Gallery::key_for(const std::string& typed_address) const {
    const std::string start = gallery_address(typed_address) + ' ';
    for (const std::string& line : game_.preferences.gallery_keys) {
        if (line.starts_with(start)) return line.substr(start.size());
    }
    return {};
}

void Gallery::use_address(const std::string& typed, const std::string& key) {
    const std::string wanted = gallery_address(typed);
    std::string secret = key;
    std::erase_if(secret, [](unsigned char letter) { return letter <= ' '; });
    if (!wanted.empty() && !folded(wanted).starts_with("http://") && !folded(wanted).starts_with("https://"))
        throw Error("an address starts with https:// or http://");
    if (!secret.empty() && !is_gallery_key(secret)) throw Error(fmt::format("a key is {}", gallery_key_rule));
    if (secret.empty()) secret = key_for(wanted).empty() ? new_gallery_key() : key_for(wanted);
    // A key that is replaced stays further down the list, so a slip loses no scenes.
    std::vector<std::string>& keys = game_.preferences.gallery_keys;
    if (!wanted.empty() && secret != key_for(wanted)) keys.insert(keys.begin(), wanted + ' ' + secret);
    if (game_.options.browser) game_.options.browser->gallery.clear();
    game_.preferences.gallery = wanted;
    calls_.clear();
    page_ = {};
    cards_.clear();
    wanted.empty() ? game_.dialogs.close() : browse();
}

void Gallery::ask_for_address() {
    GalleryAddressForm form{address(), key_for(address())};
    if (const auto* const browser = std::get_if<SceneBrowser>(&game_.dialogs.current()))
        form.go_back = [this, shelf = browser->shelf] { game_.files.browse(shelf); };
    if (game_.dialogs.shows<GalleryShelf>() && !address().empty()) form.go_back = [this] { browse(); };
    game_.dialogs.show(std::move(form));
}

bool Gallery::is_shown() const {
    return game_.dialogs.shows<GalleryShelf>() || game_.dialogs.shows<PublishForm>();
}

bool Gallery::is_waiting() const {
    return std::ranges::any_of(calls_, [](const Call& each) { return each.kind != Kind::Picture; });
}

void Gallery::call(Kind kind, std::string method, const std::string& path, Done done, std::string body) {
    if (key_for(address()).empty())
        game_.preferences.gallery_keys.push_back(address() + ' ' + new_gallery_key());
    if (kind != Kind::Picture) problem.clear();
    calls_.push_back({kind,
                      game_.options.network({std::move(method), address() + "/api/scenes" + path,
                                             key_for(address()), std::move(body)}),
                      std::move(done)});
}

void Gallery::follow_up(const Call& ended, const HttpReply& reply) {
    try {
        if (ended.kind == Kind::Picture || reply.status / 100 == 2) return ended.done(reply.body);
        if (reply.status == 0) throw Error(reply.body);
        if (!reply.body.starts_with('{'))
            throw Error(fmt::format("it answered with status {}", reply.status));
        problem = capitalised(read_gallery_error(reply.body)) + '.';
    } catch (const Error& error) {
        problem = fmt::format("No luck with {}: {}", shortened(address(), 60), printable(error.what()));
    }
    if (!is_shown()) game_.notices.announce(problem);
}

void Gallery::tend() {
    if (!is_shown()) std::erase_if(calls_, [](const Call& each) { return each.kind != Kind::Change; });
    if (!is_shown()) cards_.clear();
    for (auto each = calls_.begin(); each != calls_.end(); ++each) {
        const std::optional<HttpReply> reply = each->exchange->poll();
        if (!reply) continue;
        const Call ended = std::move(*each);
        calls_.erase(each);
        return follow_up(ended, *reply);
    }
}

const ThumbnailCache::Card& Gallery::card_of(const std::string& id) {
    constexpr std::size_t most_calls = 4;
    static const ThumbnailCache::Card awaited;
    if (const auto known = cards_.find(id); known != cards_.end()) return known->second;
    if (calls_.size() >= most_calls) return awaited;
    call(Kind::Picture, "GET", path_of_scene(id) + ".png", [this, id](const std::string& png) {
        ThumbnailCache::Card& card = cards_[id];
        try {
            card.preview.thumbnail = decode_png(png, std::int64_t{1} << 20);
        } catch (const Error& error) {
            card.problem = error.what();
        }
        card.ready = true;
    });
    return cards_[id];
}

void Gallery::browse() {
    if (address().empty()) return ask_for_address();
    game_.dialogs.show(GalleryShelf{});
    refresh();
}

void Gallery::list(std::vector<std::string> cursors) {
    constexpr std::array orders{"sort=hot", "sort=new",       "sort=top&span=week", "sort=top&span=month",
                                "sort=top", "sort=new&mine=1"};
    constexpr std::array filters{"", "script", "puzzle", "materials"};
    choose(std::nullopt);
    const std::string query = fmt::format(
        "?{}&with={}&q={}&after={}", orders[static_cast<std::size_t>(order)],
        filters[static_cast<std::size_t>(filter)], percent_encoded(search), percent_encoded(cursors.back()));
    call(Kind::Reading, "GET", query, [this, reached = std::move(cursors)](const std::string& reply) {
        page_ = read_gallery_page(reply);
        cursors_ = reached;
    });
}

void Gallery::refresh() {
    list({""});
}

void Gallery::turn_page(bool forward) {
    if (forward ? page_.next.empty() : cursors_.size() < 2) return;
    std::vector<std::string> cursors = cursors_;
    forward ? cursors.push_back(page_.next) : cursors.pop_back();
    list(std::move(cursors));
}

void Gallery::choose(std::optional<GalleryEntry> entry) {
    std::erase_if(calls_, [](const Call& each) { return each.kind == Kind::Reading; });
    chosen_ = std::move(entry);
    family_ = {};
    news.clear();
    problem.clear();
    if (chosen_)
        call(Kind::Reading, "GET", path_of_scene(chosen_->id) + "/family",
             [this](const std::string& reply) { family_ = read_gallery_family(reply); });
}

void Gallery::adopt(const GalleryEntry& entry, const std::string& bytes) {
    const auto read = [bytes, name = entry.title, materials = game_.options.materials] {
        return std::make_shared<Loaded>(load_bytes(bytes, name + ".scree", {.materials = materials}));
    };
    const auto use = [this, from = Source{address(), entry}](const std::shared_ptr<Loaded>& loaded) {
        game_.files.unless_edits_would_be_lost([this, from, loaded] {
            game_.world.paused = false;
            game_.files.adopt(std::move(*loaded));
            sources_.emplace(game_.documents.current_id(), from);
        });
    };
    game_.tasks.start(
        game_.files.queue(), read, use,
        {"Opening " + shortened(entry.title, 40), game_.dialogs.failure("Cannot open that scene")});
}

void Gallery::open(const std::string& id) {
    if (!is_shown()) game_.dialogs.show(GalleryShelf{.is_only_opening = true});
    call(Kind::Reading, "GET", path_of_scene(id), [this](const std::string& reply) {
        const GalleryEntry entry = read_gallery_entry(reply);
        call(Kind::Reading, "GET", path_of_scene(entry.id) + ".scree",
             [this, entry](const std::string& bytes) { adopt(entry, bytes); });
    });
}

void Gallery::visit(const std::string& id) {
    game_.dialogs.show(GalleryShelf{});
    call(Kind::Reading, "GET", path_of_scene(id),
         [this](const std::string& reply) { choose(read_gallery_entry(reply)); });
}

std::string Gallery::link_to(const GalleryEntry& entry) const {
    return address() + "/s" + path_of_scene(entry.id);
}

const GalleryEntry* Gallery::source() const {
    const auto found = sources_.find(game_.documents.current_id());
    return found != sources_.end() && found->second.address == address() ? &found->second.entry : nullptr;
}

void Gallery::offer_to_publish() {
    if (address().empty()) return ask_for_address();
    About about = game_.documents.signed_about();
    if (about.author.empty() || about.author == game_.documents.current().opened_as.author)
        about.author = game_.preferences.author;
    // What was made from an example or another's scene needs words of its own.
    if (const Document& document = game_.documents.current();
        document.file.empty() && about.title == document.opened_as.title)
        about.title = about.description = "";
    problem.clear();
    game_.dialogs.show(PublishForm{
        about, std::make_shared<const Picture>(thumbnail(game_.world.cells(), 2 * thumbnail_side))});
}

// The world stands still behind the dialog, so a second try sends the same bytes, and makes no second scene.
void Gallery::publish(const About& about) {
    if (folded(about.title).empty()) {
        problem = "Give your scene a title.";
        return;
    }
    const About& now = game_.world.about();
    if (std::tie(about.title, about.author, about.description) !=
        std::tie(now.title, now.author, now.description))
        game_.documents.describe(about);
    const auto done = [this](const std::string& reply) {
        const GalleryEntry entry = read_gallery_entry(reply);
        const std::string words = entry.status == "shown" ? "Published, at " + link_to(entry)
                                  : entry.status == "held"
                                      ? "Sent. It will show once the gallery's keeper has approved it."
                                      : "The gallery has hidden this scene before.";
        if (!game_.dialogs.shows<PublishForm>()) return game_.notices.announce(words);
        game_.dialogs.show(GalleryShelf{});
        choose(entry);
        news = words;
    };
    const auto send = [this, done,
                       query = source() != nullptr ? "?remix_of=" + percent_encoded(source()->id) : ""](
                          std::string bytes) { call(Kind::Change, "POST", query, done, std::move(bytes)); };
    game_.tasks.start(game_.files.queue(),
                      [moment = game_.documents.signed_moment()] { return write_save(moment.rebuild()); },
                      send, {"Packing the scene", [this](const std::string& cause) { problem = cause; }});
}

void Gallery::vote() {
    if (!chosen_) return;
    call(Kind::Change, chosen_->is_voted_for ? "DELETE" : "PUT", path_of_scene(chosen_->id) + "/vote",
         [this](const std::string& reply) {
             const GalleryEntry voted = read_gallery_entry(reply);
             if (chosen_ && chosen_->id == voted.id) chosen_ = voted;
             std::ranges::replace_if(
                 page_.entries, [&](const GalleryEntry& each) { return each.id == voted.id; }, voted);
         });
}

void Gallery::report() {
    if (!chosen_) return;
    call(Kind::Change, "POST", path_of_scene(chosen_->id) + "/report", [this](const std::string& /*reply*/) {
        news = "Reported. A scene is hidden once enough people ask.";
    });
}

void Gallery::withdraw() {
    if (!chosen_) return;
    call(Kind::Change, "DELETE", path_of_scene(chosen_->id), [this](const std::string& /*reply*/) {
        refresh();
        news = "Your scene is withdrawn.";
    });
}

}  // namespace scree

#pragma once

#include <list>
#include <map>

#include "gallery_entry.hpp"
#include "network.hpp"
#include "services/thumbnail_cache.hpp"

namespace scree {

class Game;

// Talks to the gallery whose address the player has given, and holds what its dialogs show. Nothing here
// waits.
class Gallery {
public:
    enum class Order : std::uint8_t { Hot, New, Week, Month, AllTime, Mine };
    enum class Filter : std::uint8_t { Everything, Scripts, Puzzles, Materials };

    explicit Gallery(Game& game) : game_(game) {}

    // These open the dialogs. Without an address, they ask for one.
    void browse();
    void offer_to_publish();
    void ask_for_address();
    // With no key, it keeps the one that it had for this address, or makes one up. Throws Error for a faulty
    // one.
    void use_address(const std::string& typed, const std::string& key);
    [[nodiscard]] std::string address() const;
    // Each gallery gets a key of its own, so that none can pose as the player at another.
    [[nodiscard]] std::string key_for(const std::string& typed_address) const;

    // Lists the first page for the order, filter and search.
    void refresh();
    void turn_page(bool forward);
    void choose(std::optional<GalleryEntry> entry);
    void open(const std::string& id);
    void publish(const About& about);
    // Shows the card of a scene that a link names.
    void visit(const std::string& id);
    [[nodiscard]] std::string link_to(const GalleryEntry& entry) const;
    // These act on the chosen entry.
    void vote();
    void report();
    void withdraw();

    // Follows up the replies that have come. The world must be between ticks.
    void tend();
    [[nodiscard]] bool is_busy() const { return !calls_.empty(); }
    // Says whether the player is waiting for a reply.
    [[nodiscard]] bool is_waiting() const;
    const ThumbnailCache::Card& card_of(const std::string& id);
    [[nodiscard]] const GalleryPage& page() const { return page_; }
    [[nodiscard]] std::size_t page_number() const { return cursors_.size(); }
    [[nodiscard]] const std::optional<GalleryEntry>& chosen() const { return chosen_; }
    [[nodiscard]] const GalleryFamily& family() const { return family_; }
    // Returns the entry that the open world was made from, if it came from this gallery.
    [[nodiscard]] const GalleryEntry* source() const;

    Order order = Order::Hot;
    Filter filter = Filter::Everything;
    std::string search;
    std::string problem;
    std::string news;

private:
    // Only a change is seen through after its dialog has closed.
    enum class Kind : std::uint8_t { Picture, Reading, Change };
    using Done = std::function<void(const std::string& body)>;
    struct Call {
        Kind kind;
        std::unique_ptr<Exchange> exchange;
        Done done;
    };
    struct Source {
        std::string address;
        GalleryEntry entry;
    };

    void call(Kind kind, std::string method, const std::string& path, Done done, std::string body = {});
    void follow_up(const Call& ended, const HttpReply& reply);
    void list(std::vector<std::string> cursors);
    void adopt(const GalleryEntry& entry, const std::string& bytes);
    [[nodiscard]] bool is_shown() const;

    Game& game_;
    std::list<Call> calls_;
    GalleryPage page_;
    std::vector<std::string> cursors_;  // There is one for each page up to this.
    std::optional<GalleryEntry> chosen_;
    GalleryFamily family_;
    std::map<std::string, ThumbnailCache::Card> cards_;
    std::map<std::uint64_t, Source> sources_;  // by document
};

}  // namespace scree

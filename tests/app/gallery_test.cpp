#include <arpa/inet.h>
#include <fmt/core.h>
#include <unistd.h>

#include <thread>

#include "driven_app.hpp"
#include "http.hpp"
#include "playing.hpp"
#include "save/save_file.hpp"
#include "subprocess.hpp"

namespace scree::test {
namespace {

int free_port() {
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address{
        .sin_family = AF_INET, .sin_port = 0, .sin_addr = {htonl(INADDR_LOOPBACK)}, .sin_zero = {}};
    socklen_t size = sizeof(address);
    REQUIRE(bind(listener, reinterpret_cast<sockaddr*>(&address), size) == 0);
    getsockname(listener, reinterpret_cast<sockaddr*>(&address), &size);
    close(listener);
    return ntohs(address.sin_port);
}

// A player clicks through the gallery's dialogs, in a window of the usual size.
struct GalleryVisitor : DrivenApp {
    explicit GalleryVisitor(const Network& network) : DrivenApp(PlayOptions{.network = network}) {
        game().files.new_world({60, 40});
        game().world.paused = true;
    }

    Gallery& gallery() { return game().gallery; }
    void settle() {
        for (int calm = 0; calm < 3; calm = gallery().is_busy() ? 0 : calm + 1) {
            frames(1);
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
    }
    void give_address(const std::string& address) {
        key(SDLK_b, KMOD_LCTRL | KMOD_LSHIFT);
        frames(4);
        type(address);
        key(SDLK_RETURN);
        settle();
    }
    void tap(Point pixel) {
        move(pixel);
        click(pixel);
        settle();
    }
    void publish(const std::string& title, const std::string& author) {
        action("file.publish").run(game());
        settle();
        About& about = std::get<PublishForm>(game().dialogs.current()).about;
        about.author = author;
        key(SDLK_a, KMOD_LCTRL);
        type(title);
        frames(2);
        tap(dialog().last() - Point{70, 30});
    }
    [[nodiscard]] Rect dialog() const { return app->interface().layout().dialog; }
};

class CannedExchange : public Exchange {
public:
    explicit CannedExchange(std::optional<HttpReply> reply) : reply_(std::move(reply)) {}
    std::optional<HttpReply> poll() override { return reply_; }

private:
    std::optional<HttpReply> reply_;
};

}  // namespace

TEST_CASE("one player publishes, and a second finds it, votes, remixes and publishes", "[long]") {
    const TempFolder data;
    const std::string port = std::to_string(free_port());
    const Subprocess server(SCREE_GALLERY_PROGRAM,
                            {"--data", data.path().string(), "--port", port, "--no-examples"}, {});
    const auto arrive = [&](GalleryVisitor& player) {
        player.give_address("http://127.0.0.1:" + port);
        for (int tries = 0; tries < 500 && !player.gallery().problem.empty(); ++tries) {
            player.gallery().refresh();
            player.settle();
        }
        REQUIRE(player.gallery().problem.empty());
    };
    {
        GalleryVisitor ann(start_exchange);
        box(ann.game(), {0, 30}, {59, 39}, "stone");
        arrive(ann);
        ann.publish("Plain", "Ann");
        CHECK_THAT(ann.gallery().news, says("Published"));
    }
    GalleryVisitor bo(start_exchange);
    arrive(bo);
    REQUIRE(bo.gallery().page().entries.size() == 1);
    bo.tap(bo.dialog().first() + Point{120, 160});
    const auto chosen = [&] { return bo.gallery().chosen().value_or(GalleryEntry{}); };
    REQUIRE(chosen().title == "Plain");
    CHECK(bo.gallery().card_of(chosen().id).preview.thumbnail.size.area() > 0);
    bo.tap({bo.dialog().right - 150, bo.dialog().top + 120});
    CHECK(chosen().votes == 1);
    bo.tap({bo.dialog().right - 150, bo.dialog().top + 85});
    REQUIRE(bo.game().world.sandbox().counts() == Counts{{"stone", 600}});
    box(bo.game(), {0, 20}, {9, 29}, "wood");
    bo.publish("Wooded plain", "Bo");
    CHECK(chosen().is_mine);
    CHECK(bo.gallery().family().sources.at(0).title == "Plain");
    CHECK(bo.game().world.about().remixes == std::vector<Credit>{{"Plain", "Ann"}});
}

TEST_CASE("the gallery's checker does not run a script that has yet to start") {
    const auto save_with = [](const std::string& source) {
        Sandbox world = blank({16, 9});
        world.world().script.source = SharedText(source);
        return write_save(world);
    };
    const auto report_on = [](const std::string& save) {
        Subprocess checker(SCREE_GALLERY_PROGRAM, {"check"}, {});
        checker.feed(std::as_bytes(std::span(save)));
        return checker.finish(1 << 20);
    };
    const std::string painter = save_with("function on_start() world.set(3, 3, 'lava') end");
    REQUIRE(load_bytes(painter, "save").sandbox.counts() == Counts{{"lava", 1}});
    CHECK_THAT(report_on(painter), says("PNG"));
    CHECK((report_on(painter) == report_on(save_with("x = 1"))));
}

TEST_CASE("a gallery that is gone or talks nonsense is reported, and no work is lost") {
    const auto [reply, cause] = GENERATE(table<HttpReply, std::string>({
        {{0, "Couldn't connect"}, "connect"},
        {{200, "<html>Welcome"}, "no sense"},
        {{200, R"({"scenes": [{"id": 4}], "id": []})"}, "no sense"},
        {{502, "Bad gateway"}, "502"},
        {{429, R"({"error": "too many"})"}, "Too many"},
    }));
    int requests = 0;
    GalleryVisitor player([&, canned = reply](const HttpRequest& /*request*/) {
        ++requests;
        return std::make_unique<CannedExchange>(canned);
    });
    box(player.game(), {0, 30}, {59, 39}, "stone");
    player.frames(5);
    CHECK(requests == 0);
    player.give_address("gallery.test");
    CHECK_THAT(player.gallery().problem, says(cause));
    player.publish("Mine", "Me");
    CHECK_THAT(player.gallery().problem, says(cause));
    CHECK(player.game().dialogs.shows<PublishForm>());
    CHECK(player.game().documents.has_unsaved_edits());
}

TEST_CASE("a gallery that never answers holds up nothing, and each gets a key of its own") {
    std::vector<HttpRequest> sent;
    Game game(PlayOptions{.network = [&](HttpRequest request) {
        sent.push_back(std::move(request));
        return std::make_unique<CannedExchange>(std::nullopt);
    }});
    game.gallery.use_address(" one.test/ ", "");
    game.gallery.use_address("two.test", "");
    game.gallery.use_address("https://one.test", "");
    CHECK(sent.at(0).url.starts_with("https://one.test/api/scenes?"));
    CHECK(sent.at(0).key != sent.at(1).key);
    CHECK(sent.at(0).key == sent.at(2).key);
    CHECK_THROWS_WITH(game.gallery.use_address("one.test", "short"), says("32"));
    game.dialogs.close();
    game.gallery.tend();
    CHECK(!game.gallery.is_busy());
}

}  // namespace scree::test

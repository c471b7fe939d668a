#include "notices.hpp"

#include "testing.hpp"

namespace scree::test {

TEST_CASE("news queues, a reply goes before it, and a warning comes last") {
    Notices notices;
    notices.warn("Warning");
    notices.announce("First");
    notices.announce("Second");
    CHECK(notices.shown() == "First");
    notices.reply("Old reply");
    notices.reply("Reply");
    for (const char* next : {"Reply", "First", "Second", "Second"}) {
        CHECK(notices.shown() == next);
        notices.advance(std::chrono::milliseconds(Notices::time_to_read) / 2);
        CHECK(notices.shown() == next);
        notices.advance(std::chrono::milliseconds(Notices::time_to_read) / 2);
    }
    notices.dismiss();
    CHECK(notices.shown() == "Warning");
}

}  // namespace scree::test

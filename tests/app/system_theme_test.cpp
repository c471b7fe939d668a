#ifdef SCREE_HAS_DBUS
#include "desktop.hpp"

#include <dbus/dbus.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <thread>

#include "testing.hpp"

namespace scree::test {
namespace {

// A bus of the test's own, with a settings portal on it.
class Portal {
public:
    explicit Portal(dbus_uint32_t scheme) {
        dbus_threads_init_default();
        std::FILE* const daemon = popen("dbus-daemon --session --fork --print-address=1 --print-pid=1", "r");
        std::array<char, 512> address{};
        REQUIRE(std::fscanf(daemon, "%511s %d", address.data(), &pid_) == 2);
        pclose(daemon);
        setenv("DBUS_SESSION_BUS_ADDRESS", address.data(), 1);
        bus_ = dbus_connection_open_private(address.data(), nullptr);
        dbus_bus_register(bus_, nullptr);
        dbus_bus_request_name(bus_, "org.freedesktop.portal.Desktop", 0, nullptr);
        server_ = std::jthread([this, scheme](const std::stop_token& stop) {
            while (!stop.stop_requested() && dbus_connection_read_write(bus_, 5) != 0) {
                DBusMessage* const call = dbus_connection_pop_message(bus_);
                // The real one answers with a variant in a variant.
                if (call != nullptr && dbus_message_is_method_call(call, settings, "Read") != 0)
                    send(dbus_message_new_method_return(call), scheme, 2);
            }
        });
    }
    Portal(const Portal&) = delete;
    Portal& operator=(const Portal&) = delete;
    ~Portal() {
        kill(pid_, SIGTERM);
        stall(false);
        unsetenv("DBUS_SESSION_BUS_ADDRESS");
    }

    void stall(bool stalled) const { kill(pid_, stalled ? SIGSTOP : SIGCONT); }
    void announce(const char* key, dbus_uint32_t value) {
        DBusMessage* const news =
            dbus_message_new_signal("/org/freedesktop/portal/desktop", settings, "SettingChanged");
        const char* const group = "org.freedesktop.appearance";
        dbus_message_append_args(news, DBUS_TYPE_STRING, &group, DBUS_TYPE_STRING, &key, DBUS_TYPE_INVALID);
        send(news, value, 1);
    }

private:
    static constexpr const char* settings = "org.freedesktop.portal.Settings";

    void send(DBusMessage* message, dbus_uint32_t value, std::size_t variants) {
        std::array<DBusMessageIter, 3> levels{};
        dbus_message_iter_init_append(message, levels.data());
        for (std::size_t level = 1; level <= variants; ++level)
            dbus_message_iter_open_container(&levels[level - 1], DBUS_TYPE_VARIANT,
                                             level < variants ? "v" : "u", &levels[level]);
        dbus_message_iter_append_basic(&levels[variants], DBUS_TYPE_UINT32, &value);
        for (std::size_t level = variants; level > 0; --level)
            dbus_message_iter_close_container(&levels[level - 1], &levels[level]);
        dbus_connection_send(bus_, message, nullptr);
    }

    int pid_ = 0;
    DBusConnection* bus_ = nullptr;
    std::jthread server_;
};

constexpr std::chrono::seconds endless_patience{60};

}  // namespace

TEST_CASE("the system's theme is what the desktop's portal says, and light unless that is dark", "[long]") {
    const dbus_uint32_t scheme = GENERATE(0U, 1U, 2U);
    unsetenv("DBUS_SESSION_BUS_ADDRESS");
    CHECK(!SystemTheme().is_light(endless_patience));
    const Portal portal(scheme);
    CHECK(SystemTheme().is_light(endless_patience) == (scheme != 1));
}

TEST_CASE("a stalled bus holds nothing up, and the theme follows once it answers", "[long]") {
    Portal portal(2);
    portal.stall(true);
    CHECK(!SystemTheme().is_light(std::chrono::milliseconds(5)));
    SystemTheme theme;
    CHECK(!theme.is_light());
    portal.stall(false);
    REQUIRE(theme.is_light(endless_patience));

    portal.announce("color-scheme", 1);
    const auto given_up = std::chrono::steady_clock::now() + endless_patience;
    while (theme.is_light() && std::chrono::steady_clock::now() < given_up) std::this_thread::yield();
    CHECK(!theme.is_light());
}

}  // namespace scree::test
#endif

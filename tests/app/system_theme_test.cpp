#include "desktop.hpp"

#include <dbus/dbus.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <thread>

#include "testing.hpp"

namespace scree::test {

TEST_CASE("the system's theme is what the desktop's portal says", "[long]") {
    const dbus_uint32_t scheme = GENERATE(0U, 1U, 2U);
    unsetenv("DBUS_SESSION_BUS_ADDRESS");
    CHECK(!system_prefers_light());

    // A bus of the test's own, and a portal on it that answers as the real one does: a variant in a variant.
    std::FILE* const daemon = popen("dbus-daemon --session --fork --print-address=1 --print-pid=1", "r");
    std::array<char, 512> address{};
    int pid = 0;
    REQUIRE(std::fscanf(daemon, "%511s %d", address.data(), &pid) == 2);
    pclose(daemon);
    setenv("DBUS_SESSION_BUS_ADDRESS", address.data(), 1);
    DBusConnection* const bus = dbus_connection_open_private(address.data(), nullptr);
    dbus_bus_register(bus, nullptr);
    dbus_bus_request_name(bus, "org.freedesktop.portal.Desktop", 0, nullptr);
    std::jthread portal([&](const std::stop_token& stop) {
        while (!stop.stop_requested() && dbus_connection_read_write(bus, 5) != 0) {
            DBusMessage* const call = dbus_connection_pop_message(bus);
            if (call == nullptr ||
                dbus_message_is_method_call(call, "org.freedesktop.portal.Settings", "Read") == 0)
                continue;
            DBusMessage* const reply = dbus_message_new_method_return(call);
            std::array<DBusMessageIter, 3> levels{};
            dbus_message_iter_init_append(reply, &levels[0]);
            dbus_message_iter_open_container(&levels[0], DBUS_TYPE_VARIANT, "v", &levels[1]);
            dbus_message_iter_open_container(&levels[1], DBUS_TYPE_VARIANT, "u", &levels[2]);
            dbus_message_iter_append_basic(&levels[2], DBUS_TYPE_UINT32, &scheme);
            dbus_message_iter_close_container(&levels[1], &levels[2]);
            dbus_message_iter_close_container(&levels[0], &levels[1]);
            dbus_connection_send(bus, reply, nullptr);
        }
    });
    CHECK(system_prefers_light(std::chrono::seconds(30)) == (scheme == 2));
    kill(pid, SIGTERM);
    unsetenv("DBUS_SESSION_BUS_ADDRESS");
}

}  // namespace scree::test

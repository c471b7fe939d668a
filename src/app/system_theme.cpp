#include "system_theme.hpp"

#include <dbus/dbus.h>

#include <cstdlib>
#include <memory>

namespace scree {

bool system_prefers_light(std::chrono::milliseconds patience) {
    constexpr dbus_uint32_t prefers_light = 2;
    // By its address, because asking for "the session bus" would start one where there is none.
    const char* const address = std::getenv("DBUS_SESSION_BUS_ADDRESS");
    if (address == nullptr) return false;
    const auto hang_up = [](DBusConnection* connection) {
        dbus_connection_close(connection);
        dbus_connection_unref(connection);
    };
    const std::unique_ptr<DBusConnection, decltype(hang_up)> bus(
        dbus_connection_open_private(address, nullptr));
    if (!bus || dbus_bus_register(bus.get(), nullptr) == 0) return false;

    using BusMessage = std::unique_ptr<DBusMessage, decltype(&dbus_message_unref)>;
    const BusMessage call(
        dbus_message_new_method_call("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop",
                                     "org.freedesktop.portal.Settings", "Read"),
        dbus_message_unref);
    const char* const group = "org.freedesktop.appearance";
    const char* const key = "color-scheme";
    dbus_message_append_args(call.get(), DBUS_TYPE_STRING, &group, DBUS_TYPE_STRING, &key, DBUS_TYPE_INVALID);
    const BusMessage reply(dbus_connection_send_with_reply_and_block(
                               bus.get(), call.get(), static_cast<int>(patience.count()), nullptr),
                           dbus_message_unref);
    DBusMessageIter value;
    if (!reply || dbus_message_iter_init(reply.get(), &value) == 0) return false;
    while (dbus_message_iter_get_arg_type(&value) == DBUS_TYPE_VARIANT) {
        DBusMessageIter outer = value;
        dbus_message_iter_recurse(&outer, &value);
    }
    dbus_uint32_t scheme = 0;
    if (dbus_message_iter_get_arg_type(&value) == DBUS_TYPE_UINT32)
        dbus_message_iter_get_basic(&value, &scheme);
    return scheme == prefers_light;
}

}  // namespace scree

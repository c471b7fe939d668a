#include "desktop.hpp"

#include <dbus/dbus.h>
#include <xcb/xcb_xrm.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "window.hpp"

namespace scree {

// By the settings portal.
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

// X11 has no units but pixels, and a desktop gives its scale as the density of fonts.
float scale_of_desktop() {
    if (SDL_GetCurrentVideoDriver() != std::string_view("x11")) return 1;
    const std::unique_ptr<xcb_connection_t, SdlDeleter<xcb_disconnect>> display(
        xcb_connect(nullptr, nullptr));
    if (xcb_connection_has_error(display.get()) != 0) return 1;
    const std::unique_ptr<xcb_xrm_database_t, SdlDeleter<xcb_xrm_database_free>> resources(
        xcb_xrm_database_from_default(display.get()));
    long per_inch = 0;
    if (xcb_xrm_resource_get_long(resources.get(), "Xft.dpi", nullptr, &per_inch) != 0) return 1;
    return std::clamp(static_cast<float>(per_inch) / 96, 1.F, 4.F);
}

}  // namespace scree

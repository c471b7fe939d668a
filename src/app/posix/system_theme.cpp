#include "desktop.hpp"

#ifdef SCREE_HAS_DBUS
#include <dbus/dbus.h>

#include <cstdlib>
#include <string_view>
#endif

namespace scree {

#ifdef SCREE_HAS_DBUS
namespace {

constexpr const char* portal_settings = "org.freedesktop.portal.Settings";
constexpr const char* appearance = "org.freedesktop.appearance";
constexpr const char* colour_scheme = "color-scheme";

using BusMessage = std::unique_ptr<DBusMessage, decltype(&dbus_message_unref)>;

// Reads a string, and moves on to the next argument.
std::string_view take_string(DBusMessageIter& arguments) {
    const char* text = "";
    if (dbus_message_iter_get_arg_type(&arguments) == DBUS_TYPE_STRING)
        dbus_message_iter_get_basic(&arguments, &text);
    dbus_message_iter_next(&arguments);
    return text;
}

}  // namespace

// Holds a D-Bus connection to the settings portal. It only queues messages and reads what has come, because
// libdbus's blocking calls wait without limit on a bus that has stalled.
struct SystemTheme::Source {
    explicit Source(const char* address) : bus(dbus_connection_open_private(address, nullptr)) {
        if (bus == nullptr) return;
        const BusMessage hello(
            dbus_message_new_method_call(DBUS_SERVICE_DBUS, DBUS_PATH_DBUS, DBUS_INTERFACE_DBUS, "Hello"),
            dbus_message_unref);
        dbus_connection_send(bus, hello.get(), nullptr);
        // With no place for an error, this does not wait for an answer.
        dbus_bus_add_match(bus,
                           "type='signal',sender='org.freedesktop.portal.Desktop',"
                           "interface='org.freedesktop.portal.Settings',member='SettingChanged'",
                           nullptr);
        const BusMessage read(
            dbus_message_new_method_call("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop",
                                         portal_settings, "Read"),
            dbus_message_unref);
        dbus_message_append_args(read.get(), DBUS_TYPE_STRING, &appearance, DBUS_TYPE_STRING, &colour_scheme,
                                 DBUS_TYPE_INVALID);
        dbus_connection_send(bus, read.get(), &question);
    }
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;
    ~Source() {
        if (bus == nullptr) return;
        dbus_connection_close(bus);
        dbus_connection_unref(bus);
    }

    // Returns whether the bus is still there.
    bool listen(std::chrono::milliseconds patience) {
        if (bus == nullptr || dbus_connection_read_write(bus, static_cast<int>(patience.count())) == 0)
            return false;
        while (const BusMessage message{dbus_connection_pop_message(bus), dbus_message_unref})
            hear(message.get());
        return true;
    }

    void hear(DBusMessage* message) {
        constexpr dbus_uint32_t prefers_dark = 1;
        const bool is_answer = dbus_message_get_reply_serial(message) == question;
        answered = answered || is_answer;
        DBusMessageIter value;
        if (dbus_message_iter_init(message, &value) == 0) return;
        if (!is_answer && (dbus_message_is_signal(message, portal_settings, "SettingChanged") == 0 ||
                           take_string(value) != appearance || take_string(value) != colour_scheme))
            return;
        while (dbus_message_iter_get_arg_type(&value) == DBUS_TYPE_VARIANT) {
            DBusMessageIter outer = value;
            dbus_message_iter_recurse(&outer, &value);
        }
        if (dbus_message_iter_get_arg_type(&value) != DBUS_TYPE_UINT32) return;
        dbus_uint32_t scheme = 0;
        dbus_message_iter_get_basic(&value, &scheme);
        light = scheme != prefers_dark;  // GNOME gives its light style as 0, for no preference.
    }

    DBusConnection* bus;
    dbus_uint32_t question = 0;  // The request has this serial number.
    bool answered = false;
    bool light = false;
};

SystemTheme::SystemTheme() {
    // The bus is opened by its address, because asking for "the session bus" would start one where there is
    // none.
    if (const char* const address = std::getenv("DBUS_SESSION_BUS_ADDRESS"))
        source_ = std::make_unique<Source>(address);
}

bool SystemTheme::is_light(std::chrono::milliseconds patience) {
    if (!source_) return false;
    const auto deadline = std::chrono::steady_clock::now() + patience;
    source_->listen({});
    while (!source_->answered && patience.count() > 0 && source_->listen(patience))
        patience = std::chrono::duration_cast<std::chrono::milliseconds>(deadline -
                                                                         std::chrono::steady_clock::now());
    return source_->light;
}
#else
struct SystemTheme::Source {};

SystemTheme::SystemTheme() = default;

bool SystemTheme::is_light(std::chrono::milliseconds /*patience*/) {
    return false;
}
#endif

SystemTheme::~SystemTheme() = default;

}  // namespace scree

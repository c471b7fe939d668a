#pragma once

#include <atomic>
#include <chrono>
#include <deque>

#include "live_world.hpp"
#include "video/recording.hpp"

namespace scree {

enum class RecordSpan : std::uint8_t { Last, Next, Take };

// The Record dialog sets these choices.
struct RecordChoices {
    static constexpr int most_seconds = Timeline::promised_ticks / Pace::real_time;

    RecordFormat format = RecordFormat::Gif;
    RecordSpan span = RecordSpan::Last;
    int seconds = 10;  // The seconds are of the world's time.
    int speed_doublings = 0;
    Framing framing{};
};

// A job tracks one file while it is encoded and written.
struct RecordJob {
    enum class Stage : std::uint8_t { Encoding, Saved, Failed, Cancelled };

    std::filesystem::path file;
    std::stop_source stop{};
    std::atomic<double> progress = 0;
    std::atomic<Stage> stage = Stage::Encoding;
    std::string outcome{};  // The file's size or the cause of failure is set here before the stage changes.
    // The main thread has seen the job as saved for this long.
    std::optional<std::chrono::nanoseconds> saved_for{};
};

// Makes screenshots, GIFs and videos of the game, in the background.
class Capture {
public:
    static constexpr std::uint64_t longest_take = 600 * Pace::real_time;

    explicit Capture(LiveWorld& world) : world_(world) {}
    Capture(const Capture&) = delete;
    Capture& operator=(const Capture&) = delete;
    // Cancels the jobs that are not yet saved.
    ~Capture();

    // Prepares for a dialog: takes on the window's look, and frames the part or else the world. A crop that
    // was adjusted stays until either of those changes.
    void set_up(const std::optional<Rect>& part, const Look& look, bool signs);
    // Returns the recording as chosen. It is a forecast for the next seconds, and a still if there is no
    // take.
    Recording recording();
    // Returns why the recording cannot be saved, if it cannot.
    std::optional<std::string> obstacle();
    // Starts to encode the recording; the next seconds are first played. Throws Error if it is bound to fail.
    void save_as(const std::filesystem::path& file);

    void begin_take();
    // Ends the take, and returns whether it is left to be saved. A take that already has a file goes there.
    bool end_take();
    [[nodiscard]] bool is_taking() const { return world_.history().take().ticks().has_value(); }
    [[nodiscard]] bool has_take() const { return take_ != nullptr; }

    // A booking is a recording of "the next seconds", while they are played.
    struct Booking {
        Recording recording;
        std::filesystem::path file;
    };
    [[nodiscard]] const std::optional<Booking>& booking() const { return booking_; }

    // Call after each frame. Returns any news for the status line.
    std::vector<std::string> follow(std::chrono::nanoseconds elapsed);
    // Lists the jobs, oldest first. A saved one stays for a few seconds, and a failed one until it is
    // dismissed.
    [[nodiscard]] const std::deque<std::shared_ptr<RecordJob>>& jobs() const { return jobs_; }
    // Dismisses the job, and cancels it if it has not ended.
    void dismiss(RecordJob& job);
    // Drops the take that is running and every file that is not yet saved.
    void cancel();
    [[nodiscard]] bool can_cancel() const;
    // Returns whether there is something to show that changes without the player.
    [[nodiscard]] bool is_busy() const;

    RecordChoices choices;

private:
    void frame(Size world, Rect crop);
    Footage footage_as_chosen();
    void encode(Recording recording, const std::filesystem::path& file);

    LiveWorld& world_;
    Rect offered_crop_;
    std::shared_ptr<const Footage> take_;
    std::optional<Booking> booking_;
    // The footage is kept, so that the recording compares equal until a choice changes.
    std::shared_ptr<const Footage> footage_;
    std::tuple<bool, RecordSpan, int> footage_choices_;
    std::deque<std::shared_ptr<RecordJob>> jobs_;
    WorkerQueue encoder_{5};  // Encoding yields to the frame, but is not starved by other programs.
};

// Returns a text such as "840 kB" or "2.4 MB".
std::string file_size_text(std::uintmax_t bytes);

}  // namespace scree

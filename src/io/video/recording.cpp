#include "recording.hpp"

#include "gif_screen.hpp"
#include "mp4_encoder.hpp"
#include "sound_track.hpp"

namespace scree {

// Draws a recording's frames by their number, from 1, and only ever moves forward.
class Reel {
public:
    Reel(const Recording& recording, std::stop_token stop)
        : recording_(recording),
          stop_(std::move(stop)),
          playback_(*recording.footage),
          framer_(recording.framing) {}

    [[nodiscard]] std::uint64_t frames() const {
        return recording_.pace.frames_in(recording_.footage->ticks());
    }
    [[nodiscard]] std::uint64_t tick_of(std::uint64_t frame) const {
        return std::min(frame * recording_.pace.ticks_a_frame, recording_.footage->ticks());
    }
    [[nodiscard]] std::unique_ptr<FrameEncoder> new_encoder() const {
        const Framing& framing = recording_.framing;
        return make_encoder(recording_.format, framing.size(), framing.scale, recording_.pace, stop_);
    }
    // Plays up to the frame one tick at a time, and gives the encoder the sound of each.
    void listen_until(std::uint64_t frame, FrameEncoder& encoder) {
        while (heard_ < tick_of(frame) && playback_.play_to(++heard_, stop_)) {
            const World& world = playback_.sandbox().world();
            encoder.add_sound(sound_.after_tick(world, recording_.framing.view_of(world.size())));
        }
    }

    const Picture& draw(std::uint64_t frame) {
        if (!playback_.play_to(tick_of(frame), stop_)) throw Error("the recording was stopped");
        return framer_.draw(playback_.sandbox());
    }

private:
    const Recording& recording_;
    std::stop_token stop_;
    Playback playback_;
    Framer framer_;
    SoundTrack sound_{recording_.pace.ticks_a_second};
    std::uint64_t heard_ = 0;  // ticks
};

void Recording::check() const {
    framing.check_crop();
    check_frame_size(format, framing.size());
    check_frame_count(pace.frames_in(footage->ticks()));
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): a job outlives its caller's arguments.
Job Recording::encode_into(std::string& bytes, std::stop_token stop) const {
    check();
    Reel reel(*this, stop);
    const auto encoder = reel.new_encoder();
    for (std::uint64_t frame = 1; frame <= reel.frames(); ++frame) {
        if (format == RecordFormat::Mp4) reel.listen_until(frame, *encoder);
        encoder->add(reel.draw(frame), reel.tick_of(frame));
        co_yield static_cast<double>(frame) / static_cast<double>(reel.frames());
    }
    bytes = encoder->finish();
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): a job outlives its caller's arguments.
Job Recording::estimate_into(std::uintmax_t& size, std::stop_token stop) const {
    // A file's first frames cost far more than the rest. So each stretch is encoded twice, with and without
    // the frames that follow those, and the difference is what the later ones cost.
    const bool video = format == RecordFormat::Mp4;
    const std::uint64_t stretches = video ? 4 : 6;
    const std::uint64_t opening = GifScreen::frames_a_tidying + 1;
    const std::uint64_t later = video ? 16 : GifScreen::frames_a_tidying;
    const std::uint64_t frames = pace.frames_in(footage->ticks());
    if (frames <= stretches * (opening + later)) {
        std::string bytes;
        for (Job job = encode_into(bytes, stop); job.resume();) co_yield job.progress();
        size = bytes.size();
        co_return;
    }
    check();
    Reel reel(*this, stop);
    std::uintmax_t opening_bytes = 0;
    std::uintmax_t later_bytes = 0;
    for (std::uint64_t stretch = 0, reached = 1; stretch < stretches; ++stretch) {
        const std::uint64_t before = (2 * stretch + 1) * frames / (2 * stretches) - (opening + later + 1) / 2;
        for (; reached < before; reached += 4) {
            reel.draw(reached);
            co_yield 0;
        }
        reached = before + opening + later + 1;
        const auto without = reel.new_encoder();
        const auto with = reel.new_encoder();
        for (std::uint64_t frame = 1; frame <= opening + later; ++frame) {
            const Picture& picture = reel.draw(before + frame);
            if (frame <= opening) without->add(picture, reel.tick_of(frame));
            with->add(picture, reel.tick_of(frame));
            co_yield 0;
        }
        const std::size_t shorter = without->finish().size();
        opening_bytes += shorter;
        later_bytes += std::max(with->finish().size(), shorter) - shorter;
    }
    const std::uint64_t openings = video ? (frames - 1) / Mp4Encoder::frames_a_keyframe + 1 : 1;
    const std::uintmax_t sound_bytes =
        video ? footage->ticks() * Mp4Encoder::sound_bits_a_second / 8 / pace.ticks_a_second : 0;
    size = (opening_bytes * openings + later_bytes * (frames - opening * openings) / later) / stretches +
           sound_bytes;
}

}  // namespace scree

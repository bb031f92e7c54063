// Counter-based random numbers: any of them can be drawn at any time, from any thread.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>

namespace coinsim {

/// The generator is ARS-5 (Salmon et al., SC 2011). Each 128-bit counter gives four 32-bit words.
/// A stream is a table with 2^64 `step`s, each a sequence of numbers counted by `first`.
class RandomStream {
public:
    using Key = std::array<std::uint64_t, 2>;

    explicit RandomStream(std::uint64_t seed = 0);

    /// An independent stream, such as that of one repeat, layer or model.
    RandomStream child(std::uint64_t index) const;
    RandomStream child(std::string_view name) const;

    /// `first` must be a multiple of 4 in all three.
    void words(std::uint64_t step, std::uint64_t first, std::span<std::uint32_t> out) const;
    /// Uniform on (0, 1), in steps of 2^-23.
    void uniforms(std::uint64_t step, std::uint64_t first, std::span<float> out) const;
    /// Standard normal, out to 6.6 standard deviations.
    void gaussians(std::uint64_t step, std::uint64_t first, std::span<float> out) const;

    const Key& key() const { return key_; }

private:
    RandomStream derive(std::uint64_t value, std::uint64_t domain) const;

    Key key_{};
};

/// Reads a stream in order, as the engine of a Boost.Random distribution or a shuffle.
class RandomEngine {
public:
    using result_type = std::uint32_t;

    explicit RandomEngine(RandomStream stream) : stream_(stream) {}

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }

    result_type operator()() {
        if (next_ == buffer_.size()) {
            stream_.words(step_++, 0, buffer_);
            next_ = 0;
        }
        return buffer_[next_++];
    }

private:
    RandomStream stream_;
    std::array<result_type, 64> buffer_{};
    std::size_t next_ = buffer_.size();
    std::uint64_t step_ = 0;
};

}  // namespace coinsim

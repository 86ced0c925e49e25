// An agent's state as bytes, for it to travel to a client and back.
#pragma once

#include <bit>
#include <cstring>
#include <type_traits>

#include "core/avoid/agent.h"

namespace wayfarer::avoid {

// A new agent's bytes are all zero.
inline constexpr size_t kStateBytes = 112;

// The bytes are the struct's own, which has no padding.
static_assert(sizeof(State) == kStateBytes && std::is_trivially_copyable_v<State> &&
              std::endian::native == std::endian::little);

inline void WriteState(const State& state, char* bytes) { std::memcpy(bytes, &state, kStateBytes); }

// Takes any bytes. A step refuses a state that makes no sense.
inline void ReadState(const char* bytes, State& state) { std::memcpy(&state, bytes, kStateBytes); }

}  // namespace wayfarer::avoid

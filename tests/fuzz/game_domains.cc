// Formulas, game domains and the notation of requests. An input has a field on each line; its first
// character says which, so that most mutations reach the product.
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "core/htn/game/situation.h"
#include "core/htn/game/spec.h"
#include "core/status.h"
#include "tests/fuzz/planning.h"
#include "tests/fuzz/target.h"

namespace wayfarer::fuzz {
namespace {

struct Field {
  explicit Field(absl::string_view line)
      : kind(line[0]), text(line.substr(1)), words(absl::StrSplit(text, ' ')) {
    words.resize(std::max<size_t>(words.size(), 4));
  }

  template <typename Number>
  Number NumberAt(size_t word) const {
    Number number = 0;
    if constexpr (std::is_integral_v<Number>) {
      return absl::SimpleAtoi(words[word], &number) ? number : 0;
    } else {
      return absl::SimpleAtod(words[word], &number) ? number : 0;
    }
  }

  htn::ParameterSpec Parameter() const {
    htn::ParameterSpec parameter{words[0], words[1]};
    if (!words[3].empty()) parameter.range = {NumberAt<int32_t>(2), NumberAt<int32_t>(3)};
    return parameter;
  }

  char kind;
  std::string text;
  std::vector<std::string> words;
};

template <typename Item>
Item& LastOf(std::vector<Item>& items) {
  return items.empty() ? items.emplace_back() : items.back();
}

void AddToDomain(const Field& field, htn::DomainSpec& spec) {
  const auto& [kind, text, words] = field;
  const auto action = [&]() -> auto& { return LastOf(spec.actions); };
  const auto task = [&]() -> auto& { return LastOf(spec.tasks); };
  const auto method = [&]() -> auto& { return LastOf(task().methods); };
  // clang-format off
  switch (kind) {
    case 'Y': return spec.types.push_back({words[0], words[1]});
    case '.': return LastOf(spec.types).properties.push_back(text);
    case 'R': return spec.relations.push_back(text);
    case 'O': return spec.objects.push_back({words[0], words[1]});
    case ':': return LastOf(spec.objects).properties.push_back({words[0], field.NumberAt<double>(1)});
    case 'A': return spec.actions.push_back({text});
    case 'a': return action().parameters.push_back(field.Parameter());
    case '?': return action().preconditions.push_back(text);
    case '-': return action().remove.push_back(text);
    case '+': return action().add.push_back(text);
    case '=': return action().assign.push_back(text);
    case '$': action().cost = text; return;
    case 'T': return spec.tasks.push_back({text});
    case 't': return task().parameters.push_back(field.Parameter());
    case 'q': return task().preconditions.push_back(text);
    case 'M': return task().methods.push_back({text});
    case 'm': return method().parameters.push_back(field.Parameter());
    case 'b': return method().bindings.push_back(text);
    case 'i': return method().preconditions.push_back(text);
    case '>': return method().subtasks.push_back(text);
    default: return;
  }
  // clang-format on
}

absl::Status AddToRequest(const Field& field, htn::WorldEditor& editor, const htn::World& world,
                          htn::Method& tasks) {
  const auto& [kind, text, words] = field;
  if (kind == 'o') return editor.DeclareObject(words[0], words[1]).status();
  if (kind == 'r' || kind == 'n') return editor.SetRelation(text, kind == 'r');
  if (kind == 'v') return editor.SetValue(words[0], field.NumberAt<double>(1));
  if (kind == '!') {
    WAYFARER_ASSIGN(tasks.subtasks.emplace_back(), htn::ReadGroundTask(world, text));
  } else if (kind == 'g') {
    WAYFARER_ASSIGN(tasks.goal.emplace_back(), htn::ReadGoal(world, text));
  }
  return absl::OkStatus();
}

}  // namespace

std::vector<std::string> Seeds() {
  return {R"(AGo
gnot (1 + 2 * -3 >= 7 / 2 % 1e3 || !true) && min(1, .5) ~= max(abs(-3), floor(sqrt(2))) or false
!Go)",
          R"(YC
.n
Oc C
:n 1
AAdd
ak int32
?c.n + k <= 9
=c.n += k
$k * k
TCount
tn number
qn >= 0
MDone
in == 0
MMore
mk int32 1 3
mh number
bh = n - k
>Add(k)
>Count(h * 1)
!Count(4)
gc.n == 5)",
          R"(YT
.position.x
.position.y
YF T
.hp
RHas(F, T)
RAlarm
Ohome T
AWalk
aw F
at T
?reachable(w, t) and w != t
=w.position.x = t.position.x
=w.hp /= 2
$distance(w, t)
ATake
aw F
at object
?not Has(w, home)
-Alarm
+Has(w, home)
TGet
tw T
MLoop
>Get(w)
>Take(w, w)
MFetch
mw F
mt T
iAlarm()
>Walk(w, t)
ofox F
vfox.position.x 6
rAlarm
nHas(fox, home)
!Get(fox)
gHas(fox, home))"};
}

void Mutate(std::string& input, Dice& dice) { MutateText(input, dice); }

absl::Status Try(const std::string& input) {
  std::vector<Field> fields;
  for (const absl::string_view line : absl::StrSplit(input, '\n', absl::SkipEmpty())) {
    fields.emplace_back(line);
  }
  htn::DomainSpec spec;
  for (const Field& field : fields) AddToDomain(field, spec);
  WAYFARER_ASSIGN(htn::Domain domain, htn::ReadDomainSpec(spec));
  const htn::Program program(std::move(domain));

  htn::World world(program.domain());
  htn::WorldEditor editor(world);
  htn::Method tasks;
  for (const Field& field : fields) WAYFARER_TRY(AddToRequest(field, editor, world, tasks));
  CheckPlanning(program, world, tasks);
  editor.Revert();
  Require(world.objects().size() == spec.objects.size(), "reverting has left objects behind");
  return absl::OkStatus();
}

}  // namespace wayfarer::fuzz

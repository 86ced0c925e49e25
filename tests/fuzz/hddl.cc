// An HDDL domain and, after a bar, a problem.
#include "core/htn/hddl/hddl.h"

#include "absl/strings/str_split.h"
#include "core/status.h"
#include "tests/fuzz/planning.h"
#include "tests/fuzz/target.h"

namespace wayfarer::fuzz {

std::vector<std::string> Seeds() {
  return {R"((define (domain d) (:predicates (p) (q)) (:task t)
(:method m :task (t) :ordered-subtasks (and (t) (b))) (:method n :task (t) :tasks (a))
(:action a :effect (p)) (:action b :precondition (p) :effect (and (not (p)) (q))))
|(define (problem p) (:htn :tasks (t)) (:goal (q))))",
          R"((define (domain d) (:requirements :typing) (:types a b - c) (:constants k - a)
(:predicates (p ?x - c) (e ?x ?y - c)) (:task t :parameters (?x ?y - c) :precondition (p ?x))
(:method m :parameters (?x - c) :task (t ?x ?x) :subtasks ()) ; There already.
(:method n :parameters (?x ?z - c) :task (t ?x k) :precondition (e ?x ?z)
:subtasks (and (l (t ?z k)) (f (go ?x ?z))) :ordering (f < l) :constraints (not (sortof ?x - a)))
(:action go :parameters (?x ?y - c)
:precondition (imply (p ?x) (or (= ?x k) (exists (?z - b) (forall (?w) (not (e ?w ?w))))))
:effect (and (p ?y) (forall (?z - b) (when (p ?z) (not (p ?z)))))))
|(define (problem p) (:domain d) (:objects i j - b)
(:htn :parameters (?v - b) :ordered-tasks (t ?v k)) (:init (p i) (e i j) (e j k) (not (p k)))
(:goal (p k))))",
          R"((define (domain d) (:functions (f ?x) (g) (total-cost) - number) (:task t)
(:method m :parameters (?x) :task (t) :precondition (< (g) 3) :ordered-tasks (and (a ?x) (t)))
(:method n :task (t) :precondition (>= (- g) (/ -9 (+ 1 1 0.5))))
(:action a :parameters (?x) :precondition (> (f ?x) 0) :effect (and (increase (g) 1)
(scale-up (f ?x) 2) (assign (f ?x) (* g 2)) (increase (total-cost) (f ?x)))))
|(define (problem p) (:objects i j) (:htn :tasks (t)) (:init (= (g) 0) (= (f i) 2) (= (f j) 1))
(:goal (= (g) 2)) (:metric minimize (total-cost))))"};
}

void Mutate(std::string& input, Dice& dice) { MutateText(input, dice); }

absl::Status Try(const std::string& input) {
  const std::pair<std::string, std::string> texts = absl::StrSplit(input, absl::MaxSplits('|', 1));
  WAYFARER_ASSIGN(htn::Domain domain, htn::ReadHddlDomain(texts.first));
  const htn::Program program(std::move(domain));
  WAYFARER_ASSIGN(htn::HddlProblem problem, htn::ReadHddlProblem(program.domain(), texts.second));
  CheckPlanning(program, problem.world, problem.network);
  return absl::OkStatus();
}

}  // namespace wayfarer::fuzz

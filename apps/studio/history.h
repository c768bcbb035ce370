// Undo and redo, by whole copies of a document.
#pragma once

#include <deque>
#include <utility>

namespace hariko::studio {

enum class Step { undo, redo };

template <class State>
class History {
 public:
  static constexpr std::size_t most_steps = 500;

  /// Takes the document as it was before a change.
  void record(State before) {
    if (past_.size() == most_steps) {
      past_.pop_front();
    }
    past_.push_back({std::move(before), revision_});
    future_.clear();
    revision_ = ++newest_;
  }

  bool can(Step step) const { return !(step == Step::undo ? past_ : future_).empty(); }

  /// Trades the document as it is for the one a step away, which must exist.
  State take(Step step, State current) {
    auto& from = step == Step::undo ? past_ : future_;
    (step == Step::undo ? future_ : past_).push_back({std::move(current), revision_});
    Entry entry = std::move(from.back());
    from.pop_back();
    revision_ = entry.revision;
    return std::move(entry.state);
  }

  bool is_modified() const { return revision_ != saved_; }
  void mark_saved() { saved_ = revision_; }

 private:
  struct Entry {
    State state;
    unsigned revision = 0;
  };

  std::deque<Entry> past_;
  std::deque<Entry> future_;
  unsigned revision_ = 0;
  unsigned newest_ = 0;
  unsigned saved_ = 0;
};

}  // namespace hariko::studio

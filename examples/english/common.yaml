# What any English device needs beside its own file: the language, the wake phrase and the dialogue's sentences.
format: 1

language: en

words:
  wake: [hello machine]
  negation: [don't, do not, never]

prompts:
  not_understood: Sorry, please say that again.
  not_understood_short: Again?
  not_understood_again: I still don't understand. Try something shorter.
  not_understood_again_short: Sorry, once more?
  pardon: I don't understand.
  give_up: Sorry, I can't make it out. Please try later.
  give_up_short: Sorry, I can't.
  did_you_mean: Did you mean "{words}"?
  then_not: All right.
  what_then: All right. What shall I do?
  what_then_short: What then?
  which: Which one?
  choice: "{first}, or {last}?"
  too_many: Several fit. Please say the whole name.
  unknown_name: That is not on my list.
  out_of_range: It goes from {min} to {max}.
  off_step: It goes from {min} to {max}, in steps of {step}.
  wrong_length: That can't be the number.
  say_yes: Please confirm with "yes".
  doubt: Is that wrong?
  revert: Shall I undo it?
  negated: All right, I'll leave it.
  negated_short: All right.
  cancelled: Cancelled.
  nothing_asked: I haven't asked anything.
  nothing_to_undo: There is nothing to undo.
  nothing_changed: That changed nothing.
  one_at_a_time: One at a time, please.
  cannot_undo: That can't be undone.
  lacking: This one doesn't have that.
  impossible: That can't be done now.
  at_limit: It goes no further.
  failed: That didn't work.
  done: Done.
  unknown_state: I don't know that now.
  learn: Shall I remember that word as "{words}"?
  learnt: I'll remember.
  learnt_unsaved: I can't save that now, so it holds only until I stop.

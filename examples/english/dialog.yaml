# The answers that the dialogue manager itself takes.
format: 1
device: dialog

words:
  yes: [yes, that's right]
  no: [no, that's wrong]
  cancel: [cancel, forget it]

actions:
  yes: {say: yes, reply: All right., examples: [yes]}
  no: {say: no, reply: "All right, I won't.", examples: [no]}
  cancel: {say: cancel, reply: Cancelled., examples: [forget it]}

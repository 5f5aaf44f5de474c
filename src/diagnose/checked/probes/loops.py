def _cairn_probe():
    # The program may give these names other meanings.
    from builtins import callable, repr
    import os, sys, time

    turns, states, changed = {}, {}, set()
    total, next_report = 0, 100

    def report():
        lines = ["", "cairn-time %d" % (time.process_time() * 1000)]
        lines += ["cairn-loop %d %d %d" % (loop, turns[loop], loop in changed) for loop in turns]
        os.write(2, ("\n".join(lines) + "\n").encode())
        turns.clear()
        changed.clear()

    def turn(loop, names):
        nonlocal total, next_report
        turns[loop] = turns.get(loop, 0) + 1
        if loop not in changed:
            frame = sys._getframe(1)
            own, shared = frame.f_locals, frame.f_globals
            values = [own.get(name, shared.get(name)) for name in names.split()]
            state = [repr(it) for it in values if it is not None and not callable(it)]
            # An object that shows only its address may have changed inside.
            is_opaque = not state or " at 0x" in "".join(state)
            if is_opaque or (turns[loop] > 1 and state != states[loop]):
                changed.add(loop)
            states[loop] = state
        total += 1
        if total == next_report:
            report()
            next_report += total // 4 + 100
        return True

    return turn


_cairn_turn = _cairn_probe()

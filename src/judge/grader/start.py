def __load():
    import marshal, sys
    show = sys.excepthook
    sys.excepthook = lambda kind, error, trace: show(kind, error, trace.tb_next)
    try:
        return marshal.loads(open(sys.path[0] + "/grader.pyc", "rb").read()[16:])
    except FileNotFoundError:
        # The config file may have Python compile nothing.
        return compile(open(sys.path[0] + "/grader.py", "rb").read(), "grader.py", "exec")

exec(__load())

import signal

# A run in the background inherits an ignored Ctrl-C, and would hand that on to the programs that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

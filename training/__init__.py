from .steps.tracing import trace_if_asked

# Here, because a step's worker processes import this package too.
trace_if_asked()

"""The window: Qt pages around a Visit. Only `availability` may be imported where there is no Qt."""

"""The parts of `roundbook-pair`; each is loaded only when it is asked for."""

package dev.semel.it.adopter.app;

/** The two modes, each with the ways in which it can come by a transaction. */
public enum Style {
    JOINED,
    JOINED_TRANSACTIONAL,
    AUTONOMOUS,
    AUTONOMOUS_TRANSACTIONAL,
    AUTONOMOUS_EJB
}

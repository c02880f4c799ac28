package dev.semel.orders.domain;

/** The versions of an order to which a caller agrees that their command applies. */
@FunctionalInterface
public interface ExpectedVersion {
    ExpectedVersion ANY = version -> true;

    boolean matches(long version);
}

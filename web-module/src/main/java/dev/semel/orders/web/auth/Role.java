package dev.semel.orders.web.auth;

import java.util.Locale;

/** What a token's roles claim can grant. */
public enum Role {
    BUYER,
    APPROVER,
    AUDITOR,
    OPERATOR;

    /** The role as a token spells it. */
    String claim() {
        return name().toLowerCase(Locale.ROOT);
    }
}

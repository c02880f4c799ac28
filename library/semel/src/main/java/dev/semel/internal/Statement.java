package dev.semel.internal;

import org.jspecify.annotations.Nullable;

/** A statement and its arguments, so that it can run alone or share a round trip with others. */
public record Statement(String text, @Nullable Object... arguments) {

    /** Runs it alone, and counts the rows it changed. */
    public int run(Sql sql) {
        return sql.keepingPlans().update(text, arguments);
    }
}

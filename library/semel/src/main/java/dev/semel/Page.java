package dev.semel;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Part of a longer list.
 *
 * @param next the cursor that continues the list, or null at its end
 */
public record Page<T>(List<T> items, @Nullable String next) {
    public Page {
        items = List.copyOf(items);
    }

    /** Makes a page from a query that asked for one row more than the limit, to learn whether the list goes on. */
    public static <T> Page<T> of(List<T> rows, int limit, Function<T, String> cursorAfter) {
        return rows.size() <= limit
                ? new Page<>(rows, null)
                : new Page<>(rows.subList(0, limit), cursorAfter.apply(rows.get(limit - 1)));
    }

    public <R> Page<R> map(Function<T, R> mapper) {
        return new Page<>(items.stream().map(mapper).toList(), next);
    }
}

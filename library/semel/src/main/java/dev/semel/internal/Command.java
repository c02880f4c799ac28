package dev.semel.internal;

import dev.semel.Origin;
import java.io.Serializable;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a change is attributed to: its origin and, when it was made under a key, that execution's id and key. */
public record Command(
        Origin origin, @Nullable UUID id, @Nullable String key) implements Serializable {}

package dev.semel.schema;

import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.flywaydb.core.api.ResourceProvider;
import org.flywaydb.core.api.resource.LoadableResource;
import org.jspecify.annotations.Nullable;

/** Hands Flyway its scripts by name. Scanning for them is slow, and finds nothing under some servers' class loaders. */
record Scripts(Class<?> anchor, List<String> names) implements ResourceProvider {

    @Override
    public @Nullable LoadableResource getResource(String name) {
        return names.contains(name) ? new Script(anchor, name) : null;
    }

    @Override
    public Collection<LoadableResource> getResources(String prefix, String[] suffixes) {
        return names.stream()
                .filter(name -> name.startsWith(prefix))
                .<LoadableResource>map(name -> new Script(anchor, name))
                .toList();
    }

    private static final class Script extends LoadableResource {
        private final Class<?> anchor;
        private final String name;

        Script(Class<?> anchor, String name) {
            this.anchor = anchor;
            this.name = name;
        }

        @Override
        public Reader read() {
            InputStream script = Objects.requireNonNull(anchor.getResourceAsStream(name), "No script " + name);
            return new InputStreamReader(script, StandardCharsets.UTF_8);
        }

        @Override
        public String getAbsolutePath() {
            return name;
        }

        @Override
        public String getAbsolutePathOnDisk() {
            return name;
        }

        @Override
        public String getFilename() {
            return name;
        }

        @Override
        public String getRelativePath() {
            return name;
        }
    }
}

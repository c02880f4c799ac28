package dev.semel.audit;

import java.util.HashMap;
import java.util.Map;
import java.util.logging.Logger;
import tools.jackson.core.io.JsonStringEncoder;

/** Puts chain heads in the log, so that they leave the database: the latest per tenant, at each flush. Thread-safe. */
final class HeadLog {
    private static final Logger LOG = Logger.getLogger("dev.semel.audit.heads");
    private static final int MAX_TENANTS = 10_000;

    private final Map<String, ChainHead> unlogged = new HashMap<>();

    synchronized void note(String tenant, ChainHead head) {
        unlogged.put(tenant, head);
        if (unlogged.size() >= MAX_TENANTS) {
            flush();
        }
    }

    synchronized void flush() {
        unlogged.forEach((tenant, head) -> {
            StringBuilder line = new StringBuilder("Audit chain head " + head + " tenant \"");
            JsonStringEncoder.getInstance().quoteAsString(tenant, line);
            LOG.info(line.append('"').toString());
        });
        unlogged.clear();
    }
}

package dev.semel.it.faults;

import java.util.List;

/**
 * One idempotency key, as its client saw it.
 *
 * @param expected the status that the workflow calls for; one from 400 means that the command must roll back
 * @param replies every answer but "try again". None if the client gave up, and the command may or may not have run
 */
record Command(String key, int expected, List<Reply> replies) {

    /** What a replay must repeat. {@code resource} is the id in the body of a success, and otherwise empty. */
    record Reply(int status, String resource, String content) {}

    boolean isAcknowledged() {
        return replies.stream().anyMatch(reply -> reply.status() < 300);
    }

    boolean mustRollBack() {
        return expected >= 400;
    }
}

package dev.semel.outbox.webhook;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.semel.SemelException;
import dev.semel.outbox.OutboxEvent;
import dev.semel.outbox.transport.Outcome;
import dev.semel.outbox.transport.Transport;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;

/** Posts each event as a structured CloudEvent, signed with every secret as Standard Webhooks prescribes. */
final class WebhookTransport implements Transport {
    private static final Pattern HEADER_VALUE = Pattern.compile("[!-~]{1,512}");

    private final URI url;
    private final List<Webhook> signers;
    private final Set<Integer> accepted;
    private final Duration timeout;
    private final int concurrency;
    private final HttpClient client;

    WebhookTransport(URI url, List<Webhook> signers, Set<Integer> accepted, Duration timeout, int concurrency) {
        this.url = url;
        this.signers = signers;
        this.accepted = accepted;
        this.timeout = timeout;
        this.concurrency = concurrency;
        this.client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NEVER)
                .connectTimeout(timeout)
                .build();
    }

    /** Cancelling the future closes the connection, because it derives from the client's own. */
    @Override
    public CompletableFuture<Outcome> send(OutboxEvent event) {
        String id = event.id().toString();
        String body = event.toCloudEvent();
        long timestamp = Instant.now().getEpochSecond();
        HttpRequest.Builder request = HttpRequest.newBuilder(url)
                .header("Content-Type", OutboxEvent.CLOUD_EVENT_JSON)
                .header("User-Agent", "Semel")
                .header("webhook-id", id)
                .header("webhook-timestamp", Long.toString(timestamp))
                .header("webhook-signature", signatures(id, timestamp, body))
                .POST(HttpRequest.BodyPublishers.ofString(body));
        String traceparent = event.traceparent();
        if (traceparent != null && HEADER_VALUE.matcher(traceparent).matches()) {
            request.header("traceparent", traceparent);
        }
        return client.sendAsync(request.build(), head -> new CappedBody()).thenApply(this::outcome);
    }

    private String signatures(String id, long timestamp, String body) {
        StringJoiner signatures = new StringJoiner(" ");
        for (Webhook signer : signers) {
            try {
                signatures.add(signer.sign(id, timestamp, body));
            } catch (WebhookSigningException e) {
                throw new SemelException("The webhook could not be signed", e);
            }
        }
        return signatures.toString();
    }

    private Outcome outcome(HttpResponse<String> response) {
        int status = response.statusCode();
        if (status / 100 == 2 || accepted.contains(status)) {
            return Outcome.DELIVERED;
        }
        return new Outcome.Failed(
                "HTTP " + status + (response.body().isBlank() ? "" : ": " + response.body()),
                RetryAfter.of(response.headers(), Instant.now()),
                status == 429 || status == 503);
    }

    @Override
    public int concurrency() {
        return concurrency;
    }

    @Override
    public Duration timeout() {
        return timeout;
    }

    /** Java 17's client cannot be closed. Its threads end once it is unreachable. */
    @Override
    public void close() {}
}

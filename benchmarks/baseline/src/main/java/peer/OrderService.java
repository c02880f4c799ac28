package peer;

import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import java.math.BigDecimal;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.Arrays;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.server.ResponseStatusException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.util.RawValue;

@Service
@Transactional
public class OrderService {
    record Reply(String body, boolean replayed) {}

    record View(
            UUID id,
            String status,
            String supplier,
            String currency,
            RawValue lines,
            BigDecimal total,
            String createdBy,
            Instant createdAt) {}

    private final EntityManager entities;
    private final Orders orders;
    private final JsonMapper json;

    OrderService(EntityManager entities, Orders orders, JsonMapper json) {
        this.entities = entities;
        this.orders = orders;
        this.json = json;
    }

    public Reply create(Draft draft, Command command) {
        return once(
                "create",
                command,
                draft,
                () -> orders.save(new PurchaseOrder(draft, json.writeValueAsString(draft.lines()), command)));
    }

    public Reply submit(UUID id, Command command) {
        return once("submit", command, id, () -> {
            PurchaseOrder order = owned(id, command.tenant());
            order.submit(command);
            return orders.save(order);
        });
    }

    @Transactional(readOnly = true)
    public String find(UUID id, String tenant) {
        return render(owned(id, tenant));
    }

    private Reply once(String scope, Command command, Object input, Supplier<PurchaseOrder> action) {
        String id = String.join(":", scope, command.tenant(), command.actor(), command.key());
        byte[] fingerprint = sha256(json.writeValueAsBytes(input));
        IdempotencyRecord stored = entities.find(IdempotencyRecord.class, id, LockModeType.PESSIMISTIC_WRITE);
        if (stored == null) {
            String body = render(action.get());
            entities.persist(new IdempotencyRecord(id, fingerprint, body));
            return new Reply(body, false);
        }
        if (!Arrays.equals(stored.fingerprint, fingerprint)) {
            throw new ResponseStatusException(HttpStatus.CONFLICT, "key reused with another request");
        }
        return new Reply(stored.response, true);
    }

    private PurchaseOrder owned(UUID id, String tenant) {
        return orders.findById(id)
                .filter(order -> order.tenant.equals(tenant))
                .orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND));
    }

    private String render(PurchaseOrder order) {
        return json.writeValueAsString(new View(
                order.id,
                order.status,
                order.supplier,
                order.currency,
                new RawValue(order.lines),
                order.total,
                order.createdBy,
                order.createdAt));
    }

    private static byte[] sha256(byte[] bytes) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(bytes);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }
}

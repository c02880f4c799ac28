package peer;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Version;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.hibernate.annotations.DynamicUpdate;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.springframework.data.domain.AbstractAggregateRoot;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

@Entity
@DynamicUpdate
class PurchaseOrder extends AbstractAggregateRoot<PurchaseOrder> {
    @Id
    UUID id;

    String tenant;
    String status;
    String supplier;
    String currency;

    @JdbcTypeCode(SqlTypes.JSON)
    String lines;

    BigDecimal total;
    String createdBy;
    Instant createdAt;

    @Version
    Long version;

    protected PurchaseOrder() {}

    PurchaseOrder(Draft draft, String linesJson, Command command) {
        id = UUID.randomUUID();
        tenant = command.tenant();
        status = "DRAFT";
        supplier = draft.supplier();
        currency = draft.currency();
        lines = linesJson;
        total = totalOf(draft.lines());
        createdBy = command.actor();
        createdAt = Instant.now();
        raise("ORDER_CREATED", command);
    }

    void submit(Command command) {
        if (!status.equals("DRAFT")) {
            throw new ResponseStatusException(HttpStatus.CONFLICT, "order is not a draft");
        }
        status = "SUBMITTED";
        raise("ORDER_SUBMITTED", command);
    }

    private void raise(String type, Command command) {
        registerEvent(new OrderEvent(UUID.randomUUID(), type, id, total, command, Instant.now()));
    }

    private static BigDecimal totalOf(List<Draft.Line> lines) {
        return lines.stream()
                .map(line -> line.unitPrice().multiply(BigDecimal.valueOf(line.quantity())))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }
}

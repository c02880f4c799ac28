package peer;

import jakarta.validation.Valid;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = "/api/orders", produces = "application/json")
class OrderController {
    private final OrderService orders;

    OrderController(OrderService orders) {
        this.orders = orders;
    }

    @PostMapping
    ResponseEntity<String> create(
            @Valid @RequestBody Draft draft,
            @RequestHeader("Idempotency-Key") String key,
            @AuthenticationPrincipal Jwt caller) {
        return respond(HttpStatus.CREATED, orders.create(draft, command(caller, key)));
    }

    @PostMapping("/{id}/submit")
    ResponseEntity<String> submit(
            @PathVariable UUID id, @RequestHeader("Idempotency-Key") String key, @AuthenticationPrincipal Jwt caller) {
        return respond(HttpStatus.OK, orders.submit(id, command(caller, key)));
    }

    @GetMapping("/{id}")
    String find(@PathVariable UUID id, @AuthenticationPrincipal Jwt caller) {
        return orders.find(id, caller.getClaimAsString("tenant"));
    }

    private static Command command(Jwt caller, String key) {
        return new Command(
                caller.getClaimAsString("tenant"),
                caller.getSubject(),
                key,
                UUID.randomUUID().toString());
    }

    private static ResponseEntity<String> respond(HttpStatus status, OrderService.Reply reply) {
        return ResponseEntity.status(status)
                .header("Idempotent-Replayed", String.valueOf(reply.replayed()))
                .body(reply.body());
    }
}

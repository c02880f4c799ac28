package dev.semel.audit;

import java.io.StringWriter;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** One member of an entry as the outside sees it: a JSON member or a CSV column. */
record Member(String name, Function<AuditEntry, @Nullable Object> value) {
    private static final Member CHANGED_VALUES = new Member("changedValues", AuditEntry::changedValues);

    static final List<Member> ALL = List.of(
            new Member("seq", AuditEntry::seq),
            new Member("id", AuditEntry::id),
            new Member("commandId", AuditEntry::commandId),
            new Member("occurredAt", AuditEntry::occurredAt),
            new Member("tenant", AuditEntry::tenant),
            new Member("actor", AuditEntry::actor),
            new Member("entityType", AuditEntry::entityType),
            new Member("entityId", AuditEntry::entityId),
            new Member("eventType", AuditEntry::eventType),
            new Member("requestId", AuditEntry::requestId),
            new Member("idempotencyKey", AuditEntry::idempotencyKey),
            new Member("result", AuditEntry::result),
            new Member("changedFields", AuditEntry::changedFields),
            CHANGED_VALUES);

    private static final JsonFactory JSON = new JsonFactory();

    static String toJson(AuditEntry entry) {
        StringWriter text = new StringWriter(512);
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
            json.writeStartObject();
            ALL.forEach(member -> member.write(entry, json.writeName(member.name)));
            json.writeEndObject();
        }
        return text.toString();
    }

    private void write(AuditEntry entry, JsonGenerator json) {
        Object found = value.apply(entry);
        if (found == null) {
            json.writeNull();
        } else if (found instanceof Long number) {
            json.writeNumber(number);
        } else if (found instanceof List<?> names) {
            json.writeStartArray();
            names.forEach(each -> json.writeString(each.toString()));
            json.writeEndArray();
        } else if (equals(CHANGED_VALUES) && isOneLineOfJson(found.toString())) {
            json.writeRawValue(found.toString());
        } else {
            json.writeString(found.toString());
        }
    }

    /** An entry that someone has tampered with must still be readable. */
    private static boolean isOneLineOfJson(String text) {
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), text)) {
            return text.chars().noneMatch(c -> c == '\n' || c == '\r')
                    && parser.nextToken() != null
                    && parser.skipChildren().nextToken() == null;
        } catch (JacksonException e) {
            return false;
        }
    }
}

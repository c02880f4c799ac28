package dev.semel.it.audit;

import dev.semel.audit.AuditTrail;
import dev.semel.audit.Work;
import dev.semel.outbox.EventHandler;
import dev.semel.outbox.OutboxEvent;
import jakarta.annotation.PostConstruct;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.ClientErrorException;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;

/** Changes accounts on request. */
@Path("accounts")
@ApplicationScoped
@Transactional
public class Accounts {
    static final String UNIT = """
            <persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
              <persistence-unit name="accounts">
                <jta-data-source>java:app/jdbc/semel</jta-data-source>
                <class>dev.semel.it.audit.Account</class>
                <class>dev.semel.it.audit.Account$Billing</class>
                <class>dev.semel.it.audit.Holding</class>
                <class>dev.semel.it.audit.Holding$Key</class>
                <exclude-unlisted-classes>true</exclude-unlisted-classes>
                <shared-cache-mode>NONE</shared-cache-mode>
                <properties><property name="eclipselink.weaving" value="%s"/></properties>
              </persistence-unit>
            </persistence>
            """;

    @PersistenceContext(unitName = "accounts")
    EntityManager entities;

    @Inject
    AuditTrail trail;

    @POST
    public String open() {
        Account account = new Account();
        entities.persist(account);
        entities.flush();
        return account.id.toString();
    }

    @POST
    @Path("{id}/{change}")
    public void change(@PathParam("id") long id, @PathParam("change") String change, @QueryParam("fail") boolean fail) {
        Account account = entities.find(Account.class, id);
        switch (change) {
            case "close" -> entities.remove(account);
            case "invest" -> entities.persist(new Holding());
            case "merge" -> {
                entities.detach(account);
                account.apply("raise");
                entities.merge(account);
            }
            case "bulk" -> {
                entities.createQuery("update Account a set a.apiSecret = null where a.id = :id")
                        .setParameter("id", id)
                        .executeUpdate();
                trail.record(Work.of("Account", String.valueOf(id), "SECRETS_CLEARED", "apiSecret"));
                trail.verify("default");
            }
            default -> account.apply(change);
        }
        if (fail) {
            entities.flush();
            throw new ClientErrorException(409);
        }
    }

    /** A destination, so that events have deliveries. */
    @ApplicationScoped
    public static class Ledger implements EventHandler {
        @Override
        public String name() {
            return "ledger";
        }

        @Override
        public void handle(OutboxEvent event) {}
    }

    /** Work that no caller asked for. */
    @Singleton
    @Startup
    public static class HouseAccount {
        @PersistenceContext(unitName = "accounts")
        EntityManager entities;

        @PostConstruct
        void open() {
            entities.persist(new Account());
        }
    }
}

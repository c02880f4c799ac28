package dev.semel;

/** An entity that knows its tenant. Its audit entries and events go to that tenant, whoever changes it. */
public interface TenantOwned {
    String tenant();
}

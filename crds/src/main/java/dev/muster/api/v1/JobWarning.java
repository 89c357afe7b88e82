package dev.muster.api.v1;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;

/** Something that did not fail the job, such as a fallback to a slower fabric. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record JobWarning(
    @Required @JsonPropertyDescription("The cause in one word.") String reason,
    @Required @JsonPropertyDescription("What happened, and what to change.") String message) {}

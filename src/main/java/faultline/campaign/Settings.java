package faultline.campaign;

import faultline.commandline.OptionPlan;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What the user asked of a campaign.
 *
 * @param seeds a folder of inputs to start from, or one file
 * @param tokens those of the user's dictionaries
 * @param time bounds the search, as does {@code runs}
 * @param options empty if the command line is fixed
 */
public record Settings(
    Optional<Path> seeds,
    List<byte[]> tokens,
    Path output,
    Duration time,
    long runs,
    int workers,
    long randomSeed,
    boolean explain,
    Optional<OptionPlan> options) {}

.PHONY: slurm-test

slurm-test: $(BUILD)/judge ## grade a class on a private one-node Slurm (needs root and slurm-wlm)
	@judge/cluster/try-slurm.sh $<

"""Why a mention got its answer."""

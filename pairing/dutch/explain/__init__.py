"""Why a Dutch round is paired as it is. The data is plain JSON, with entrants given by id."""

"""The records and rules of oversight: the charter, overseers' offices, approvals, votes and complaints."""

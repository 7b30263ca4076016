/** Where the look-up services are. Only the user's environment can move them. */
export interface Services {
  crossref: string;
  doi: string;
  arxiv: string;
  openAlex: string;
  unpaywall: string;
  wayback: string;
  openAlexKey?: string;
  /** Unpaywall is asked only with this, and Crossref answers faster with it. */
  contactEmail?: string;
}

export type ServiceName = Exclude<keyof Services, 'openAlexKey' | 'contactEmail'>;

export const PUBLIC_SERVICES: Record<ServiceName, string> = {
  crossref: 'https://api.crossref.org',
  doi: 'https://doi.org',
  arxiv: 'https://export.arxiv.org',
  openAlex: 'https://api.openalex.org',
  unpaywall: 'https://api.unpaywall.org',
  wayback: 'https://archive.org',
};

export function servicesFrom(env: Readonly<Record<string, string | undefined>>): Services {
  const base = (name: ServiceName): string =>
    env[`CITEPROOF_${name.toUpperCase()}_URL`]?.trim().replace(/\/$/, '') || PUBLIC_SERVICES[name];
  return {
    crossref: base('crossref'),
    doi: base('doi'),
    arxiv: base('arxiv'),
    openAlex: base('openAlex'),
    unpaywall: base('unpaywall'),
    wayback: base('wayback'),
    openAlexKey: env.OPENALEX_API_KEY?.trim() || undefined,
    contactEmail: env.CITEPROOF_CONTACT_EMAIL?.trim() || undefined,
  };
}
